# Preloaded into fivelined, so built without the sanitizers that fivelined may have.
add_library(faulty_disk MODULE faulty_disk.c)
target_compile_options(faulty_disk PRIVATE -fno-sanitize=all)
target_link_options(faulty_disk PRIVATE -fno-sanitize=all)

add_library(test_matches STATIC match.c)
target_link_libraries(test_matches PUBLIC test_support)
fiveline_tests(budget skills LIBRARIES test_matches PROGRAMS fivelined)

fiveline_tests(accounts admin analysis crash data disk fair_play limits lobbies manual operating pairing play presence wire
               LIBRARIES test_matches PROGRAMS fivelined LABELS threads)

add_dependencies(e2e_server_disk faulty_disk)
target_compile_definitions(e2e_server_disk PRIVATE FAULTY_DISK="$<TARGET_FILE:faulty_disk>")
fiveline_tests(damage LIBRARIES test_matches PROGRAMS fivelined LABELS threads)
foreach(test e2e_server_damage e2e_server_data)
    target_sources(${test} PRIVATE data.c)
    target_link_libraries(${test} PRIVATE fiveline_store)
endforeach()
target_link_libraries(e2e_server_manual PRIVATE fiveline_command)
fiveline_tests(passwords LIBRARIES test_matches fiveline_store PROGRAMS fivelined LABELS threads)
fiveline_tests(tournament LIBRARIES test_matches fiveline_store PROGRAMS fivelined LABELS threads)
fiveline_tests(proxy LIBRARIES test_matches fiveline_sys PROGRAMS fivelined)
target_link_libraries(e2e_server_disk PRIVATE fiveline_sys)
fiveline_tests(exercises LIBRARIES test_matches fiveline_exercise PROGRAMS fivelined)
