clforge_test(project SOURCES manifest_test.cpp LIBRARIES clforge_project)
