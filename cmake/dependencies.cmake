# Finds what the build needs. When something is missing or too old, the error names the version that
# is needed and both ways to get it. Each least version is the oldest that is tested: Debian 12's.

# warploom_require(<found> <what> <Debian package> [<the versions that were found instead>])
function(warploom_require found what package)
  if(found)
    return()
  endif()
  if(ARGN)
    list(REMOVE_DUPLICATES ARGN)
    list(JOIN ARGN " and " versions)
    set(instead ", but found ${versions}")
  endif()
  message(FATAL_ERROR "Warploom needs ${what}${instead}.\n"
    "On Debian 12 or later: apt-get install ${package}\n"
    "On any Linux, without root, take the whole toolchain from conda-forge:\n"
    "  micromamba create -f environment.yml && micromamba run -n warploom ./dev run\n")
endfunction()

# warploom_find(<CMake package> <least version> <Debian package>) accepts any later version, which
# find_package would leave to each package's own rule.
macro(warploom_find name least package)
  find_package(${name} CONFIG QUIET)
  set(is_usable FALSE)
  if(${name}_FOUND AND "${${name}_VERSION}" VERSION_GREATER_EQUAL ${least})
    set(is_usable TRUE)
  endif()
  warploom_require(${is_usable} "${name} ${least} or later" ${package} ${${name}_VERSION})
endmacro()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  warploom_require(FALSE "GCC 12 or later" g++ ${CMAKE_CXX_COMPILER_VERSION})
endif()

find_package(Threads REQUIRED)
warploom_find(fmt 9.1 libfmt-dev)
warploom_find(hwy 1.0.3 libhwy-dev)
warploom_find(TBB 2021.8 libtbb-dev)
warploom_find(nlohmann_json 3.11 nlohmann-json3-dev)

find_path(WARPLOOM_OPENCL_INCLUDE_DIR CL/cl.h)
warploom_require("${WARPLOOM_OPENCL_INCLUDE_DIR}" "the OpenCL headers" opencl-c-headers)

find_path(WARPLOOM_SLEEF_INCLUDE_DIR sleef.h)
find_library(WARPLOOM_SLEEF_LIBRARY sleef)
# Before 3.6, SLEEF has no CMake package, so its header gives the version.
if(WARPLOOM_SLEEF_INCLUDE_DIR AND WARPLOOM_SLEEF_LIBRARY)
  file(STRINGS ${WARPLOOM_SLEEF_INCLUDE_DIR}/sleef.h lines REGEX "^#define SLEEF_VERSION_")
  string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
  list(JOIN numbers . sleef_version)
endif()
if("${sleef_version}" VERSION_LESS 3.5)
  warploom_require(FALSE "SLEEF 3.5 or later" libsleef-dev ${sleef_version})
endif()

find_package(ZLIB QUIET)
warploom_require("${ZLIB_FOUND}" zlib zlib1g-dev)

# Debian's CMake package for libzip fails unless its programs are installed too.
find_path(WARPLOOM_ZIP_INCLUDE_DIR zipconf.h)
find_library(WARPLOOM_ZIP_LIBRARY zip)
if(WARPLOOM_ZIP_INCLUDE_DIR AND WARPLOOM_ZIP_LIBRARY)
  file(STRINGS ${WARPLOOM_ZIP_INCLUDE_DIR}/zipconf.h line REGEX "^#define LIBZIP_VERSION ")
  string(REGEX MATCH "[0-9.]+" zip_version "${line}")
endif()
if("${zip_version}" VERSION_LESS 1.7)
  warploom_require(FALSE "libzip 1.7 or later" libzip-dev ${zip_version})
endif()

# The C library has iconv. But where GNU libiconv is installed, its header is found first, and
# renames the functions to its own.
find_library(WARPLOOM_ICONV_LIBRARY iconv)
