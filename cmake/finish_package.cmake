# CPack runs this on the installed tree, before it packs it.

set(tree ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

# The notices are those of the Debian packages that clforge was built from.
set(notices ${tree}/${CPACK_CLFORGE_DOC_DIR}/notices)
file(MAKE_DIRECTORY ${notices})
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/notices.txt ${notices}/README)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/notices.txt lines REGEX "^  [a-z]")
foreach(line IN LISTS lines)
  string(REGEX MATCH "[^ ]+" package "${line}")
  set(notice /usr/share/doc/${package}/copyright)
  if(NOT EXISTS ${notice})
    message(FATAL_ERROR "A package must carry the notice of ${package}, and ${notice} is missing. "
                        "Make it on Debian 12, with the packages of scripts/packages.txt.")
  endif()
  file(COPY_FILE ${notice} ${notices}/${package})
  file(READ ${notice} text)
  string(REGEX MATCHALL "common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  foreach(licence IN LISTS licences)
    file(COPY /usr/share/${licence} DESTINATION ${notices}/common-licenses FOLLOW_SYMLINK_CHAIN)
  endforeach()
endforeach()

if(CPACK_GENERATOR STREQUAL "DEB")
  # Debian's zsh looks only here under /usr.
  file(RENAME ${tree}/share/zsh/site-functions ${tree}/share/zsh/vendor-completions)
endif()
