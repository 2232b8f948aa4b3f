# Run while a wheel is installed: copies the libraries that the files in `bundled_for` load, but for
# those that every Linux system has, into warploom/lib, each with its licence where the system
# keeps one.
file(GET_RUNTIME_DEPENDENCIES MODULES ${bundled_for} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.")
set(destination $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/warploom/lib)
file(MAKE_DIRECTORY ${destination})
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real_path)
  file(COPY_FILE ${real_path} ${destination}/${name})

  # Debian 12 lists some files of /usr/lib under /lib.
  string(REGEX REPLACE "^/usr/lib/" "*/lib/" listed ${real_path})
  execute_process(COMMAND dpkg-query --search ${listed} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(package AND EXISTS /usr/share/doc/${package}/copyright)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${destination}/${name}.copyright)
  else()
    message(WARNING "No licence was found for ${name}; add it before you distribute this wheel")
  endif()
endforeach()
