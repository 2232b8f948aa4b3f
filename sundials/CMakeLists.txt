# The optional library warploom::sundials, which is left out without SUNDIALS.
# SUNDIALS' own CMake package is not used: Debian's needs the C language, OpenMP and PETSc.
find_path(WARPLOOM_SUNDIALS_INCLUDE_DIR sundials/sundials_context.h)
find_library(WARPLOOM_SUNDIALS_LIBRARY NAMES sundials_core sundials_generic NAMES_PER_DIR)  # 7; 6
if(NOT WARPLOOM_SUNDIALS_INCLUDE_DIR OR NOT WARPLOOM_SUNDIALS_LIBRARY)
  message(STATUS
    "SUNDIALS 6 or later was not found (Debian: libsundials-dev), so warploom::sundials is left out")
  return()
endif()

warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/src)
add_library(warploom_sundials SHARED ${sources})
add_library(warploom::sundials ALIAS warploom_sundials)
set_target_properties(warploom_sundials PROPERTIES EXPORT_NAME sundials
  SOVERSION ${WARPLOOM_SOVERSION} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(warploom_sundials SYSTEM PUBLIC ${WARPLOOM_SUNDIALS_INCLUDE_DIR})
target_link_libraries(warploom_sundials PUBLIC warploom ${WARPLOOM_SUNDIALS_LIBRARY}
  PRIVATE $<BUILD_INTERFACE:fmt::fmt>)
target_link_options(warploom_sundials PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)

# Where SUNDIALS 7 was built with MPI, as Debian's is, all its headers include mpi.h.
file(STRINGS ${WARPLOOM_SUNDIALS_INCLUDE_DIR}/sundials/sundials_config.h settings
  REGEX "^#define SUNDIALS_(VERSION_MAJOR 6|MPI_ENABLED 1)$")
set(needs_mpi OFF)
if(settings STREQUAL "#define SUNDIALS_MPI_ENABLED 1")
  set(needs_mpi ON)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  target_link_libraries(warploom_sundials PUBLIC MPI::MPI_CXX)
endif()

# A package of its own, so that users of the core library need no SUNDIALS.
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/warploom-sundials)
install(TARGETS warploom_sundials EXPORT warploom-sundials)
install(EXPORT warploom-sundials NAMESPACE warploom:: FILE targets.cmake
  DESTINATION ${package_directory})
configure_file(warploom-sundials-config.cmake.in warploom-sundials-config.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warploom-sundials-config.cmake
  DESTINATION ${package_directory})
