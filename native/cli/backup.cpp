#include <iostream>

#include "native/cli/command.h"
#include "native/server/lifecycle/data_folder.h"

namespace mcpstack::cli {

Result<int> backUp(const Command& command) {
  TRY(server::DataFolder::backUp(command.dataFolder, command.backupFile));
  std::cout << "Wrote " << command.backupFile.string()
            << ". It holds the encryption key, so keep it private.\n";
  return 0;
}

Result<int> restore(const Command& command) {
  TRY(server::DataFolder::restore(command.backupFile, command.dataFolder));
  std::cout << "Restored into " << command.dataFolder.string() << ".\n";
  return 0;
}

}  // namespace mcpstack::cli
