# CPack runs this on the staged files, to put them where and how Debian wants them.

set(root ${CPACK_TEMPORARY_DIRECTORY})
set(share ${root}/usr/share)

file(GLOB pages ${share}/man/*/*)
execute_process(COMMAND gzip --best --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
configure_file(${share}/doc/fiveline/LICENSE ${share}/doc/fiveline/copyright COPYONLY)

# dpkg keeps an operator's changes to this copy.
file(COPY ${share}/doc/fiveline/conf/fivelined.conf DESTINATION ${root}/etc/fiveline)
file(CHMOD ${root}/etc ${root}/etc/fiveline
     PERMISSIONS ${CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
