# cmake -DPROGRAM=... -DSCHEMA=... -P write_schema.cmake
execute_process(COMMAND "${PROGRAM}" --input-schema OUTPUT_FILE "${SCHEMA}" ERROR_VARIABLE cause RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  file(REMOVE "${SCHEMA}")
  message(WARNING "sluice is built but does not run here, so there is no schema: ${cause} (${status})")
endif()
