# A project of its own, to be copied. It needs an installed passwalk.
cmake_minimum_required(VERSION 3.25)
project(shifts LANGUAGES C CXX)

find_package(passwalk 0.1 REQUIRED)
add_library(shifts MODULE Shifts.cpp)
target_link_libraries(shifts PRIVATE passwalk::plugin)
