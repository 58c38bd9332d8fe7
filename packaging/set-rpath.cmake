# Makes PROGRAM look for its libraries beside itself, and nowhere in the toolchain.
file(RPATH_SET FILE "${PROGRAM}" NEW_RPATH "$ORIGIN/../lib")
