# What is installed besides the programs, and the Debian package of it all.

install(FILES ../docs/man/fiveline.1 ../docs/man/fiveline-engine.1 ../docs/man/pbrain-fiveline.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../docs/man/fivelined.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)

# Laid out as in the source, so that the links hold. An operator's own configuration is elsewhere,
# and is never overwritten.
install(FILES ../README.md ../CONTRIBUTING.md ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN man EXCLUDE)
install(FILES fivelined.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/conf)

set(programs fiveline fivelined fiveline-engine pbrain-fiveline)
set(units fivelined.service fivelined-worker.service)
if(TARGET fiveline-ssh)
    list(APPEND programs fiveline-ssh)
    list(APPEND units fiveline-ssh.service)
    install(FILES ../docs/man/fiveline-ssh.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
endif()

foreach(unit ${units})
    install(FILES systemd/${unit} DESTINATION lib/systemd/system)
endforeach()
install(CODE "set(bindir [[${CMAKE_INSTALL_BINDIR}]])" CODE "set(units ${units})"
        SCRIPT systemd/install.cmake)

foreach(program ${programs})
    # bash-completion loads a file by the name of the command.
    install(FILES completions/fiveline.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES completions/_${program} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The fiveline authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Gomoku, Renju and k-in-a-row games in a terminal")
set(CPACK_PACKAGE_DESCRIPTION "\
Play a friend over the LAN, play the AI, or watch. This package has the
client, a server that referees every rule and stores every move, a gateway
for players who have only ssh, and the AI both as a tool and as a Gomocup
program.")
# Everything is in this component. Naming it leaves a real installation's manifest alone.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_STRIP_FILES ON)
# Or the units would name the folder in which the package was put together.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/policy.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ca-certificates, redis-server")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/conffiles debian/postinst debian/prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
