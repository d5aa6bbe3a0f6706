option(FIVELINE_FUZZ "Link the libFuzzer targets; scripts/fuzz sets this up" OFF)
add_custom_target(fuzzers)

# fiveline_fuzzer(NAME SOURCE LIBRARY...) makes fuzz_NAME, which starts from seeds/NAME.
# Other builds compile it without linking, so that it keeps in step with the code.
function(fiveline_fuzzer name source)
    if(FIVELINE_FUZZ)
        add_executable(fuzz_${name} ${source})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers fuzz_${name})
    else()
        add_library(fuzz_${name} OBJECT ${source})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

foreach(format text sgf psq playok typed renlib pos links offsets)
    fiveline_fuzzer(record_${format} record.c fiveline_record)
    string(TOUPPER ${format} name)
    target_compile_definitions(fuzz_record_${format} PRIVATE FUZZED_READER=READER_${name})
endforeach()

fiveline_fuzzer(client_events client_events.c fiveline_present)
fiveline_fuzzer(commands commands.c fiveline_command)
target_sources(fuzz_commands PRIVATE bounds.c)
fiveline_fuzzer(gomocup gomocup.c fiveline_gomocup)
fiveline_fuzzer(jobs jobs.c fiveline_job_text)
