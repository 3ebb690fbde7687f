cmake_minimum_required(VERSION 3.18)

file(STRINGS pack.pl version_fact REGEX "^version")
string(REGEX MATCH "[0-9.]+[0-9]" version "${version_fact}")
project(trawl VERSION ${version} LANGUAGES C)

set(TRAWL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(TRAWL_SANITIZE)
    add_compile_options(-g -O1 -UNDEBUG -fno-omit-frame-pointer
        -fsanitize=${TRAWL_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${TRAWL_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
    libcurl>=7.87 libcrypto libxml-2.0 icu-uc zlib libisal libbrotlidec libidn2 libpsl sqlite3)

# pack_install/2 names the Prolog to build for; it knows where its own files are.
find_program(SWIPL swipl REQUIRED)
execute_process(COMMAND ${SWIPL} --dump-runtime-variables OUTPUT_VARIABLE swipl_variables)
foreach(name PLBASE PLARCH PLLIBSWIPL)
    string(REGEX MATCH "${name}=\"([^\"]*)\"" match "${swipl_variables}")
    set(${name} ${CMAKE_MATCH_1})
endforeach()

# Plain C, which knows nothing of Prolog.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS c/*.c)
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS c/pl/*.c)
list(FILTER core_sources EXCLUDE REGEX "/c/(pl|command)/[^/]*$")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC c)
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES Threads::Threads)

add_library(bindings OBJECT ${binding_sources})
target_include_directories(bindings SYSTEM PUBLIC ${PLBASE}/include)
target_link_libraries(bindings PUBLIC core)

# The foreign library, where a pack keeps it.
add_library(trawl4pl MODULE)
target_link_libraries(trawl4pl PRIVATE bindings)
set_target_properties(trawl4pl PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${PLARCH})

# The command, which is this program followed by a saved state, and its descriptions.
add_executable(trawl-kernel c/command/main.c)
target_link_libraries(trawl-kernel PRIVATE bindings ${PLLIBSWIPL})
# Prolog's own program has this allocator, if it is there, and is the faster for it.
find_library(TCMALLOC libtcmalloc_minimal.so.4)
if(TCMALLOC AND NOT TRAWL_SANITIZE)
    target_link_libraries(trawl-kernel PRIVATE ${TCMALLOC})
endif()

file(GLOB_RECURSE prolog_sources CONFIGURE_DEPENDS prolog/*)
function(make_with_prolog output program)
    add_custom_command(OUTPUT ${output}
        COMMAND ${SWIPL} -q -O -f none --no-packs --on-error=status
                -p library=${PROJECT_SOURCE_DIR}/prolog
                ${PROJECT_SOURCE_DIR}/tools/${program} -- ${output}
        DEPENDS trawl4pl trawl-kernel ${prolog_sources} tools/${program} pack.pl
        VERBATIM)
endfunction()
make_with_prolog(trawl save_command.pl)
make_with_prolog(trawl.1 write_manual.pl)
make_with_prolog(trawl.bash write_completion.pl)
add_custom_target(command ALL DEPENDS trawl)
add_custom_target(descriptions ALL DEPENDS trawl.1 trawl.bash)

# What pack_install/2 takes.
add_custom_target(archive
    COMMAND ${CMAKE_COMMAND} -E tar czf ${PROJECT_BINARY_DIR}/trawl-${version}.tgz
            pack.pl CMakeLists.txt LICENSE README.md CHANGELOG.md c prolog tools docs examples tests
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)

# A pack is whole where it stands: pack_install/2 should write nothing outside it.
if(NOT DEFINED ENV{SWIPL_MODULE_DIR})
    include(GNUInstallDirs)
    set(pack ${CMAKE_INSTALL_DATADIR}/swi-prolog/pack/trawl)
    install(PROGRAMS ${PROJECT_BINARY_DIR}/trawl TYPE BIN)
    install(FILES ${PROJECT_BINARY_DIR}/trawl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${PROJECT_BINARY_DIR}/trawl.bash RENAME trawl
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES pack.pl LICENSE DESTINATION ${pack})
    install(DIRECTORY prolog lib DESTINATION ${pack})
endif()

if(TRAWL_SANITIZE MATCHES fuzzer)
    add_subdirectory(tests/fuzz)
endif()
