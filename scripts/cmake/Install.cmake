# What `cmake --install` copies, and the Debian package of it.

# The program looks for its files in ../share/passwalk, so an installation can be moved.
install(TARGETS passwalk DESTINATION bin)
install(DIRECTORY samples assets/lessons ${PROJECT_BINARY_DIR}/share/passwalk/passes
        DESTINATION share/passwalk)
install(PROGRAMS scripts/export_mlir.py DESTINATION share/passwalk)
install(DIRECTORY docs/ TYPE DOC)
install(FILES CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

install(FILES assets/desktop/passwalk.desktop DESTINATION share/applications)
install(FILES assets/desktop/passwalk.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES assets/desktop/passwalk.xml DESTINATION share/mime/packages)
install(FILES assets/shell/passwalk.bash DESTINATION share/bash-completion/completions RENAME passwalk)
if(EXISTS /etc/debian_version)
  # The only one below /usr that Debian's zsh reads.
  install(FILES assets/shell/passwalk.zsh DESTINATION share/zsh/vendor-completions RENAME _passwalk)
endif()
install(FILES assets/shell/passwalk.zsh DESTINATION share/zsh/site-functions RENAME _passwalk)

set(man_page ${PROJECT_BINARY_DIR}/passwalk.1.gz)
add_custom_command(OUTPUT ${man_page}
                   COMMAND ${PROJECT_SOURCE_DIR}/scripts/man_page.py $<TARGET_FILE:passwalk> ${man_page}
                   DEPENDS passwalk scripts/man_page.py
                   VERBATIM)
add_custom_target(man_page ALL DEPENDS ${man_page})
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/passwalk)
cmake_path(NORMAL_PATH MLIR_DIR OUTPUT_VARIABLE mlir_folder)
configure_package_config_file(scripts/cmake/passwalkConfig.cmake.in passwalkConfig.cmake
                              INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(passwalkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/passwalkConfig.cmake
              ${PROJECT_BINARY_DIR}/passwalkConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The passwalk project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "debugger for compiler rewrites in MLIR")
set(CPACK_PACKAGE_DESCRIPTION
    "Opens MLIR or a compiler's log, runs passes one rewrite at a time, and draws\n\
the graph before and after each, with the diff and the reason.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps misses: LLVM, which is found through a link, and what is loaded by name.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libllvm22, fontconfig, fonts-font-awesome, fonts-inter, fonts-jetbrains-mono, \
fonts-wqy-microhei, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS zenity)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev, mlir-22-tools, python3")
include(CPack)
