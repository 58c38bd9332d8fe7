# Puts a folder's files into `target`. They are reached through
#   std::span<const EmbeddedFile> mcpstack::<accessor>();
# `MATCHING *.md` takes only the files of that pattern.
function(mcpstack_embed target accessor folder)
  cmake_parse_arguments(PARSE_ARGV 3 EMBED "" "MATCHING" "")
  if(NOT EMBED_MATCHING)
    set(EMBED_MATCHING "*")
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/${EMBED_MATCHING}")
  set(index 0)
  foreach(file IN LISTS files)
    set(symbol "${accessor}${index}")
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}Begin: .incbin \"${folder}/${file}\"\n${symbol}End:\n.popsection)\");\n"
      "extern \"C\" const char ${symbol}Begin[], ${symbol}End[];\n")
    string(APPEND entries "      {\"${file}\", {${symbol}Begin, ${symbol}End}},\n")
    list(APPEND inputs "${folder}/${file}")
    math(EXPR index "${index} + 1")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${accessor}.cpp")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${inputs}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
