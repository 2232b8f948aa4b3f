# What every part of the library, and every test of its insides, compiles and links with.
add_library(warploom_internal INTERFACE)
target_include_directories(warploom_internal INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(warploom_internal SYSTEM INTERFACE
  ${WARPLOOM_OPENCL_INCLUDE_DIR} ${WARPLOOM_SLEEF_INCLUDE_DIR} ${WARPLOOM_ZIP_INCLUDE_DIR})
target_compile_definitions(warploom_internal INTERFACE CL_TARGET_OPENCL_VERSION=300)
# Only an explicit fma is fused, so results do not depend on the optimiser's choices.
target_compile_options(warploom_internal INTERFACE -ffp-contract=off -fno-math-errno)
target_link_libraries(warploom_internal INTERFACE fmt::fmt hwy::hwy hwy::hwy_contrib TBB::tbb
  nlohmann_json::nlohmann_json ${WARPLOOM_SLEEF_LIBRARY} ${WARPLOOM_ZIP_LIBRARY} ZLIB::ZLIB
  Threads::Threads ${CMAKE_DL_LIBS})
if(WARPLOOM_ICONV_LIBRARY)
  target_link_libraries(warploom_internal INTERFACE ${WARPLOOM_ICONV_LIBRARY})
endif()

# Kernel sources and data travel inside the library.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR}/* ${PROJECT_SOURCE_DIR}/include/warploom/math/*)
list(FILTER embedded INCLUDE REGEX "/kernels/|^include/|\\.json$")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_files.cpp)
add_custom_command(OUTPUT ${embedded_source}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
    -DOUTPUT=${embedded_source} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding kernel sources" VERBATIM)
add_library(warploom_embedded OBJECT ${embedded_source})
set_target_properties(warploom_embedded PROPERTIES UNITY_BUILD OFF)
target_link_libraries(warploom_embedded PRIVATE warploom_internal)
set(objects $<TARGET_OBJECTS:warploom_embedded>)

# A folder includes only from those before it, which tools/check_layers.py checks.
set(folders core runtime tuning array gemm blas linalg batch fft filter stats io sparse functions)
foreach(part IN LISTS folders)
  warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${part})
  if(sources)
    add_library(warploom_src_${part} OBJECT ${sources})
    target_link_libraries(warploom_src_${part} PRIVATE warploom_internal)
    list(APPEND objects $<TARGET_OBJECTS:warploom_src_${part}>)
  endif()
endforeach()
target_compile_options(warploom_src_batch PRIVATE -fopenmp-simd)  # pragmas only; no OpenMP runtime
# It defines the kernels' macros. GCC 12 vectorises a loop's sum of complex squares wrongly.
set_source_files_properties(sparse/host/host.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "-fno-tree-vectorize;-ftree-slp-vectorize")
set_property(TARGET warploom_src_core PROPERTY COMPILE_DEFINITIONS
  WARPLOOM_VERSION_TEXT="${PROJECT_VERSION}")

add_library(warploom SHARED ${objects})
add_library(warploom::warploom ALIAS warploom)
set_target_properties(warploom PROPERTIES SOVERSION ${WARPLOOM_SOVERSION}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(warploom PUBLIC cxx_std_20)
target_include_directories(warploom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(warploom PRIVATE $<BUILD_INTERFACE:warploom_internal>)
target_link_options(warploom PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)

# The same objects as an archive, through which tests reach what the shared library hides.
add_library(warploom_static STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(warploom_static PUBLIC warploom_internal)

# The array block loops are plain C that the compiler vectorises, selections included.
target_compile_options(warploom_src_array PRIVATE -ftree-vectorize -fno-trapping-math)

# The special functions inline into so much code that the other checks take minutes for each file.
# Their accesses to memory are still checked.
if(WARPLOOM_SANITIZE)
  file(GLOB formulas stats/cpu/*_simd.cpp)
  set_source_files_properties(${formulas} PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize=undefined,thread;-fno-sanitize-address-use-after-scope")
endif()
