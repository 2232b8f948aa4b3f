find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
warploom_require("${Python_FOUND}" "Python 3.10 or later, with its headers" python3-dev)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind 3.1 CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "Warploom's Python package needs nanobind 3.1 or later: "
    "${Python_EXECUTABLE} -m pip install nanobind")
endif()

# The build tree holds a package that can be imported, with links to the Python sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/warploom)
warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/binding)
# Optimised for size, the bindings would add about 0.1 microseconds to every call.
nanobind_add_module(warploom_python NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_link_libraries(warploom_python PRIVATE warploom_static)
target_link_options(warploom_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(warploom_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

if(SKBUILD)
  set_target_properties(warploom_python PROPERTIES INSTALL_RPATH $ORIGIN/lib)
  set_target_properties(warploom_cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
  # Unlike RUNPATH, RPATH also serves the libraries that those load, as libzip does libcrypto.
  foreach(target warploom_python warploom_cli)
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  endforeach()
  install(TARGETS warploom_python DESTINATION warploom COMPONENT wheel)
  install(TARGETS warploom_cli DESTINATION warploom/bin COMPONENT wheel)
  install(CODE "set(bundled_for \"$<TARGET_FILE:warploom_python>;$<TARGET_FILE:warploom_cli>\")"
    COMPONENT wheel)
  install(SCRIPT bundle.cmake COMPONENT wheel)
else()
  file(MAKE_DIRECTORY ${package}/bin)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/warploom ${package}/bin/warploom SYMBOLIC)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/warploom
    warploom/*.py warploom/_table)
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/warploom/${module} ${package}/${module} SYMBOLIC)
  endforeach()
endif()

if(WARPLOOM_BUILD_TESTS)
  # One test for each file, so that they run side by side.
  file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/tests/*/test_*.py)
  set(environment PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR} WARPLOOM_BUILD_DIR=${PROJECT_BINARY_DIR}
    WARPLOOM_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
  foreach(test IN LISTS tests)
    string(REGEX REPLACE "^tests/(.*)/test_(.*)\\.py$" "\\1.\\2" name ${test})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest -q -rs ${test}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    # A file in which nothing passed is reported as skipped.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200
      SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
  endforeach()
endif()
