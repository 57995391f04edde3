cmake_minimum_required(VERSION 3.25)
project(ridgepoint VERSION 1.0.0 DESCRIPTION "Find where an AI workload should run and what it will cost" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build" FORCE)
endif()

option(RIDGEPOINT_TESTS "Build the tests, benchmarks and the calibration program" OFF)
# A newer compiler's new warning must not stop someone who only wants the program.
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RIDGEPOINT_TESTS})
set(RIDGEPOINT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
# Reading Qt's and the standard library's headers is most of a compile, so each layer is compiled as one file.
option(CMAKE_UNITY_BUILD "Compile the files of a layer together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Files compiled together; fewer make the build after a small change quicker")

if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj)
else()
    # GCC 12 reports overlaps inside std::string that cannot happen (its bug 105329), and designated
    # initializers leave members out on purpose. It also takes checked optionals for uninitialized (its bug 80635),
    # and in a unity build every source file for a header.
    add_compile_options(-Wall -Wextra -Wno-missing-field-initializers "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-subobject-linkage>")
endif()
if(RIDGEPOINT_SANITIZE)
    add_compile_options(-fsanitize=${RIDGEPOINT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${RIDGEPOINT_SANITIZE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Charts Sql Network Svg)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
add_library(xlsxwriter UNKNOWN IMPORTED)
set_target_properties(xlsxwriter PROPERTIES IMPORTED_LOCATION ${XLSXWRITER_LIBRARY}
                                            INTERFACE_INCLUDE_DIRECTORIES ${XLSXWRITER_INCLUDE_DIR})
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

add_subdirectory(data)
add_subdirectory(ui) # The longest to compile starts first.
add_subdirectory(app)
# These layers spend their time in Qt and in the engine, so optimizing them further only slows the build.
foreach(layer explain present charts report cli ui)
    target_compile_options(ridgepoint_${layer} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endforeach()
# Unoptimized and instrumented, the engine would take an hour over its tests.
foreach(layer core catalog estimate evidence cost ranking plan)
    target_compile_options(ridgepoint_${layer} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
endforeach()
add_subdirectory(packaging)
if(RIDGEPOINT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
