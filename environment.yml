# The whole toolchain from conda-forge, to build without root or on a system older than Debian 12:
#
#   micromamba create -f environment.yml    # or: conda env create -f environment.yml
#   micromamba run -n warploom ./dev run
#
# Nothing has an upper bound, so that CI always tries the newest compiler and libraries.
name: warploom
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64>=12
  - cmake>=3.22
  - ninja
  - cli11>=2.1
  - fmt>=9.1
  - libhwy>=1.0.3
  - libiconv
  - libzip>=1.7
  - nlohmann_json>=3.11
  - opencl-headers
  - sleef>=3.5
  - tbb-devel>=2021.8
  - zlib
  # For `pip install .` and the tests.
  - python>=3.10
  - pip
  - gtest>=1.12
  - pkg-config
