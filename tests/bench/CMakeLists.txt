add_executable(fill-logs fill_logs.cpp)
target_link_libraries(fill-logs PRIVATE store)
