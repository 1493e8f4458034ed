# CPack runs this on each package that it has made. Its Installed-Size counts a link as the file that
# the link names, and so the built-in device three times, and no variable overrides that.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(tree ${CPACK_TOPLEVEL_DIRECTORY}/repacked)
execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${tree}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND du -sk --apparent-size --exclude=DEBIAN . WORKING_DIRECTORY ${tree}
                OUTPUT_VARIABLE size COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9]+" size "${size}")
file(READ ${tree}/DEBIAN/control control)
string(REGEX REPLACE "Installed-Size: [0-9]+" "Installed-Size: ${size}" control "${control}")
file(WRITE ${tree}/DEBIAN/control "${control}")
execute_process(COMMAND dpkg-deb --root-owner-group -Zzstd --build ${tree} ${CPACK_PACKAGE_FILES}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${tree})
