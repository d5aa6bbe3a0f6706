# Preloaded into fivelined, so built without the sanitizers that fivelined may have.
add_library(faulty_disk MODULE faulty_disk.c)
target_compile_options(faulty_disk PRIVATE -fno-sanitize=all)
target_link_options(faulty_disk PRIVATE -fno-sanitize=all)

add_library(test_matches STATIC match.c)
target_link_libraries(test_matches PUBLIC test_support)

foreach(area accounts crash data disk limits lobbies operating play presence transcript wire)
    fiveline_test(e2e_server_${area} SOURCES ${area}_test.c LIBRARIES test_matches
                  PROGRAMS fivelined)
    set_tests_properties(e2e_server_${area} PROPERTIES LABELS threads)
endforeach()

add_dependencies(e2e_server_disk faulty_disk)
target_compile_definitions(e2e_server_disk PRIVATE FAULTY_DISK="$<TARGET_FILE:faulty_disk>")
target_link_libraries(e2e_server_data PRIVATE fiveline_store)
