warploom_find(CLI11 2.1 libcli11-dev)

# What any of the project's programs needs to read its arguments and give its result.
set(frame command.cpp loading.cpp output.cpp parser.cpp signals.cpp matmul_options.cpp
  solve/input.cpp solve/large.cpp solve/options.cpp solve/report.cpp)
add_library(warploom_cli_frame OBJECT ${frame})
target_include_directories(warploom_cli_frame PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warploom_cli_frame PUBLIC warploom_internal PRIVATE CLI11::CLI11)
# CLI11 takes three times as long to compile with optimisation.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

# Every other source is a command, or serves one. Benchmarks and `tune` use the library's insides.
warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(TRANSFORM frame PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM sources ${frame})
add_executable(warploom_cli ${sources})
target_link_libraries(warploom_cli PRIVATE warploom_cli_frame warploom_static)
set_target_properties(warploom_cli PROPERTIES
  OUTPUT_NAME warploom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# `bench gemm` carries its suite of shapes with it.
set(shapes_path ${PROJECT_SOURCE_DIR}/bench/gemm_shapes.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shapes_path})
file(READ ${shapes_path} shapes)
file(CONFIGURE OUTPUT generated/gemm_shapes.hpp
  CONTENT "#pragma once\ninline constexpr char gemm_shapes_text[] = R\"(@shapes@)\";\n" @ONLY)
target_include_directories(warploom_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
