# On a Mac, llama-cpp-python forces GGML_METAL on in CMake's cache, whatever the command line says.
# An ordinary variable hides the cached one.
set(GGML_METAL OFF)
