// What mpirun or srun tells a process through its environment. Reading that takes no MPI library.
#pragma once

namespace rooftune {

struct Placement {
  int rank = 0;
  int ranks = 1;
};

/// One rank of one, unless a launcher started several and ROOFTUNE_MPI is not "off".
Placement placement_of_this_process();

/// By default mpirun binds a rank to one core or socket, which its compilers would inherit. Unless the user chose the
/// binding, this process gets the cores that mpirun itself has.
void undo_default_binding();

}  // namespace rooftune
