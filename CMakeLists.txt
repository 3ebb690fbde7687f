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
add_compile_options(-g -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(TRAWL_SANITIZE)
    add_compile_options(-fsanitize=${TRAWL_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${TRAWL_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
    libcurl libxml-2.0 zlib libbrotlidec libidn2 libpsl sqlite3)

# pack_install/2 names the Prolog to build for; it knows where its own files are.
find_program(SWIPL swipl REQUIRED)
execute_process(COMMAND ${SWIPL} --dump-runtime-variables OUTPUT_VARIABLE swipl_variables)
foreach(name PLBASE PLARCH)
    string(REGEX MATCH "${name}=\"([^\"]*)\"" match "${swipl_variables}")
    set(${name} ${CMAKE_MATCH_1})
endforeach()

# Plain C, which knows nothing of Prolog.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS c/*.c)
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS c/pl/*.c)
list(REMOVE_ITEM core_sources ${binding_sources})
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC c)
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES)

# The foreign library, where a pack keeps it.
add_library(trawl4pl MODULE ${binding_sources})
target_include_directories(trawl4pl SYSTEM PRIVATE ${PLBASE}/include)
target_link_libraries(trawl4pl PRIVATE core)
set_target_properties(trawl4pl PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${PLARCH})

# The command: a saved state that carries the foreign library.
file(GLOB_RECURSE prolog_sources CONFIGURE_DEPENDS prolog/*)
add_custom_command(OUTPUT trawl
    COMMAND ${SWIPL} -q -f none --no-packs --on-error=status
            -p library=${PROJECT_SOURCE_DIR}/prolog
            ${PROJECT_SOURCE_DIR}/tools/save_command.pl ${PROJECT_BINARY_DIR}/trawl
    DEPENDS trawl4pl ${prolog_sources} tools/save_command.pl pack.pl
    VERBATIM)
add_custom_target(command ALL DEPENDS trawl)
