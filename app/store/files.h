#pragma once

#include "core/date.h"
#include "core/units.h"

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace ridgepoint {

/// The file's bytes. Throws InputError when it is missing, unreadable, a folder, or larger than the limit.
std::string readFile(const std::string& path, Bytes limit);
/// As readFile, decoded to UTF-8. Of pipes, only those that the shell makes are read.
std::string readTextFile(const std::string& path, Bytes limit);

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws InputError when the path cannot
/// be written to, and std::runtime_error when writing fails, as on a full disk.
void writeFileSafely(const std::string& path, std::string_view bytes);
/// The same for output that is too long to hold.
void streamFileSafely(const std::string& path, const std::function<void(std::ostream&)>& write);

/// For a command's output. Throws InputError when the path is one of the inputs, or holds something other than `kind`
/// ("a PDF"), as `isOfKind` judges by the first bytes. A missing or empty file may always be written.
void requireReplaceable(const std::string& path, const std::string& kind,
                        const std::function<bool(std::string_view start)>& isOfKind,
                        const std::vector<std::string>& inputs = {});

/// Changes with the file's bytes; empty when it cannot be read.
std::string fileDigest(const std::string& path);

/// Throws the InputError that readFile would for a path that is missing, unreadable or a folder.
void requireReadableFile(const std::string& path);

/// Also refuses a pipe or a device, which may never answer. For the paths that one file gives of another.
void requireOrdinaryFile(const std::string& path);

/// In the user's time zone.
Date today();

} // namespace ridgepoint
