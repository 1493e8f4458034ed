clforge_test(project SOURCES environments_test.cpp manifest_test.cpp LIBRARIES clforge_project)
