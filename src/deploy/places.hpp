#pragma once

#include "deploy/deployment.hpp"

// The two kinds of `Deployment`, each in the file of its name.
namespace clforge::deploy {

std::unique_ptr<Deployment>
scratch_deployment(const Manifest& manifest, const Environment& environment, Deployment::Mode mode);
std::unique_ptr<Deployment>
system_deployment(const Manifest& manifest, const Environment& environment, Deployment::Mode mode);

std::vector<fs::path> paths_of(const std::vector<FileEntry>& entries);

// Steps that remove each of these folders that is empty, the deepest first.
void add_folder_removals(const std::set<fs::path>& folders, std::vector<FileStep>& steps);

} // namespace clforge::deploy
