#include "app/program.hpp"

int main(int argc, char** argv) { return sluice::run_command_line(argc, argv); }
