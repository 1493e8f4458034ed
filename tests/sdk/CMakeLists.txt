clforge_test(sdk
  SOURCES
    commands_test.cpp
    faults_test.cpp
    parsers_test.cpp
    sdk_box.cpp
    sources_test.cpp
    upstream_test.cpp
    web_server.cpp
  LIBRARIES clforge_sdk
  NEEDS clforge-agent)
