# Run while installing, when the prefix is known. systemd looks for a bare program name only in the
# system's own folders, so each unit is given the whole path.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(folder "${bindir}" ABSOLUTE BASE_DIR "${prefix}")
string(REPLACE "%" "%%" folder "${folder}")
set(quote "")
if(folder MATCHES " ")
    set(quote "\"")
endif()

foreach(name ${units})
    set(path "$ENV{DESTDIR}${prefix}/lib/systemd/system/${name}")
    file(READ "${CMAKE_CURRENT_LIST_DIR}/${name}" unit)
    string(REGEX MATCH "ExecStart=([a-z-]+)" command "${unit}")
    string(REPLACE "${command}" "ExecStart=${quote}${folder}/${CMAKE_MATCH_1}${quote}" unit "${unit}")
    file(WRITE "${path}" "${unit}")
endforeach()
