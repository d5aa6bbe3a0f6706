# Run while installing, when the prefix is known. systemd looks for a bare program name only in the
# system's own folders, so each unit is given the whole path.

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(program "${bindir}/fivelined" ABSOLUTE BASE_DIR "${prefix}")
string(REPLACE "%" "%%" program "${program}")
if(program MATCHES " ")
    set(program "\"${program}\"")
endif()

foreach(name fivelined.service fivelined-worker.service)
    set(path "$ENV{DESTDIR}${prefix}/lib/systemd/system/${name}")
    file(READ "${CMAKE_CURRENT_LIST_DIR}/${name}" unit)
    string(REPLACE "ExecStart=fivelined" "ExecStart=${program}" unit "${unit}")
    file(WRITE "${path}" "${unit}")
endforeach()
