find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

file(GLOB supportSources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${supportSources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC ridgepoint_models rapidcheck Qt6::Test)
target_compile_definitions(test_support PUBLIC RIDGEPOINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               RIDGEPOINT_PROGRAM="$<TARGET_FILE:ridgepoint>")
# Tests spend their time in the libraries, so optimizing the tests themselves only slows the build.
target_compile_options(test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# Each folder with a NAME_test.cpp is one program, FOLDER_tests, linked to the layer of that name and nothing above it.
# CTest runs each file by itself, as FOLDER_NAME_test.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    string(REGEX MATCH "^[a-z]+" layer ${source})
    set(mocs ${CMAKE_CURRENT_BINARY_DIR}/moc/${layer})
    if(NOT TARGET ${layer}_tests)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
        add_executable(${layer}_tests main.cpp ${sources})
        target_include_directories(${layer}_tests PRIVATE ${mocs})
        target_link_libraries(${layer}_tests PRIVATE test_support $<TARGET_NAME_IF_EXISTS:ridgepoint_${layer}>)
    endif()
    get_filename_component(suite ${source} NAME_WE)
    qt_generate_moc(${CMAKE_CURRENT_SOURCE_DIR}/${source} ${mocs}/${suite}.moc)
    target_sources(${layer}_tests PRIVATE ${mocs}/${suite}.moc)
    set(home ${CMAKE_CURRENT_BINARY_DIR}/home/${layer}_${suite})
    add_test(NAME ${layer}_${suite} COMMAND ${layer}_tests ${suite})
    set_tests_properties(${layer}_${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=1;XDG_DATA_HOME=${home};XDG_CONFIG_HOME=${home}")
endforeach()

target_link_libraries(analysis_tests PRIVATE ridgepoint_store) # Reads the cases.
target_link_libraries(present_tests PRIVATE ridgepoint_store) # Reads logs.
target_compile_definitions(evidence_tests PRIVATE RIDGEPOINT_CALIBRATE="$<TARGET_FILE:ridgepoint_calibrate>")
add_dependencies(evidence_tests ridgepoint_calibrate)

file(GLOB benchmarkSources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(ridgepoint_benchmark ${benchmarkSources})
add_dependencies(ridgepoint_benchmark ridgepoint)
add_executable(ridgepoint_screenshots screenshots/main.cpp ui/window_fixture.cpp)
target_link_libraries(ridgepoint_screenshots PRIVATE test_support ridgepoint_ui)
# Not linked to test_support: the linker would keep its unoptimized copies of the product's inline functions.
target_link_libraries(ridgepoint_benchmark PRIVATE ridgepoint_ui Qt6::Test)
target_include_directories(ridgepoint_benchmark PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(ridgepoint_benchmark PRIVATE $<TARGET_PROPERTY:test_support,INTERFACE_COMPILE_DEFINITIONS>)
set_target_properties(ridgepoint_benchmark ridgepoint_screenshots PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(RIDGEPOINT_SANITIZE MATCHES fuzzer)
    file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
    foreach(source IN LISTS fuzzers)
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE test_support ridgepoint_report)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    endforeach()
endif()

# From version 13, GCC suspects every reference that a lookup by a temporary name returns.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    foreach(layer evidence plan store ui)
        target_compile_options(${layer}_tests PRIVATE -Wno-dangling-reference)
    endforeach()
endif()
