clforge_test(deploy SOURCES deploy_test.cpp precompiled_test.cpp)
