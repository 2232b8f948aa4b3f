# Two drop-in libraries. Each holds its own copy of Warploom and exports only the interface that it
# stands in for, and each is installed in a folder that the loader does not search.
warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/common)
add_library(warploom_compat_common OBJECT ${sources})
target_include_directories(warploom_compat_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warploom_compat_common PUBLIC warploom_internal)

function(warploom_drop_in name version)
  warploom_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${name}/exports.map)
  add_library(warploom_${name} SHARED ${sources})
  target_link_libraries(warploom_${name} PRIVATE warploom_compat_common warploom_static)
  # Worker threads outlive a dlclose, so the code must too.
  target_link_options(warploom_${name} PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
  set_target_properties(warploom_${name} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION ${version} LINK_DEPENDS ${exports} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS warploom_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/warploom/${name})
endfunction()

warploom_drop_in(blas 3)
warploom_drop_in(clblast 1)
# These only pass arguments on, some hundreds of times over.
set_source_files_properties(blas/matrix_entries.cpp clblast/entries.cpp clblast/templates.cpp
  PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
