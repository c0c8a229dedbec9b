"""The author's tools, which stand on the compiler and the runtime."""
