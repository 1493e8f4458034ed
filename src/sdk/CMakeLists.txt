clforge_library(sdk
  SOURCES
    archive.cpp
    builder.cpp
    cmake_toolchain.cpp
    fetcher.cpp
    garbage.cpp
    git.cpp
    installed.cpp
    local_folder.cpp
    lock_file.cpp
    merged_prefix.cpp
    operations.cpp
    plan.cpp
    recipe.cpp
    report.cpp
    source.cpp
    steps.cpp
    store.cpp
    system_llvm.cpp
    tools.cpp
    trial.cpp
    versions.cpp
  PUBLIC clforge_target)
clforge_data(data sdk)
