# The package that find_package(fishmmo_targeting) reads.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/fishmmo_targeting")
set(bundled_glm_folder "${CMAKE_INSTALL_INCLUDEDIR}/fishmmo_glm")

install(TARGETS fishmmo_targeting EXPORT fishmmo_targeting
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/fishmmo TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT fishmmo_targeting NAMESPACE fishmmo:: FILE fishmmo_targeting-targets.cmake
  DESTINATION "${package_folder}")

# A machine that had to download GLM has none for the package to find later.
if(FISHMMO_FETCHED_GLM)
  install(DIRECTORY "${FISHMMO_FETCHED_GLM}/glm" DESTINATION "${bundled_glm_folder}")
  install(FILES "${FISHMMO_FETCHED_GLM}/copying.txt" DESTINATION "${bundled_glm_folder}" OPTIONAL)
endif()

configure_package_config_file(cmake/fishmmo_targeting-config.cmake.in
  fishmmo_targeting-config.cmake
  INSTALL_DESTINATION "${package_folder}"
  PATH_VARS bundled_glm_folder
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(fishmmo_targeting-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES
  "${PROJECT_BINARY_DIR}/fishmmo_targeting-config.cmake"
  "${PROJECT_BINARY_DIR}/fishmmo_targeting-config-version.cmake"
  cmake/adapters.cmake
  DESTINATION "${package_folder}")
