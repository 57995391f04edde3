#include "store/files.h"

#include "core/input_error.h"
#include "core/numbers.h"
#include "store/text_decoding.h"

#include <QCryptographicHash>
#include <QDate>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>
#include <cstring>
#include <ostream>

namespace ridgepoint {

namespace {

class DeviceBuffer : public std::streambuf {
public:
    explicit DeviceBuffer(QIODevice& device) : m_device(device) {}

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override { return m_device.write(bytes, count); }
    int_type overflow(int_type c) override
    {
        return m_device.putChar(traits_type::to_char_type(c)) ? traits_type::not_eof(c) : traits_type::eof();
    }

    QIODevice& m_device;
};

} // namespace

void requireReadableFile(const std::string& path)
{
    const QFileInfo info(QString::fromStdString(path));
    if (!info.exists())
        throw InputError(path, "", "there is no such file");
    if (info.isDir())
        throw InputError(path, "", "this is a folder; a file is required");
    if (!info.isReadable())
        throw InputError(path, "", "you do not have permission to read this file");
}

void requireOrdinaryFile(const std::string& path)
{
    requireReadableFile(path);
    if (!QFileInfo(QString::fromStdString(path)).isFile())
        throw InputError(path, "", "this is a pipe or a device; a regular file is required");
}

std::string readFile(const std::string& path, Bytes limit)
{
    requireReadableFile(path);
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(path, "", "cannot be read: " + file.errorString().toStdString());
    const auto refuseAbove = [&](qint64 size) {
        if (static_cast<double>(size) * units::byte > limit)
            throw InputError(path, "", "the file exceeds the " + formatBytes(limit) + " limit");
    };
    refuseAbove(file.size());

    // A pipe has no size, so the limit is checked again while reading.
    std::string bytes;
    bytes.reserve(static_cast<size_t>(file.size()));
    std::string block(size_t{1} << 16, '\0');
    while (const qint64 count = file.read(block.data(), static_cast<qint64>(block.size()))) {
        if (count < 0)
            throw InputError(path, "", "cannot be read: " + file.errorString().toStdString());
        refuseAbove(static_cast<qint64>(bytes.size()) + count);
        bytes.append(block, 0, static_cast<size_t>(count));
    }
    return bytes;
}

std::string readTextFile(const std::string& path, Bytes limit)
{
    if (!path.starts_with("/dev/") && !path.starts_with("/proc/"))
        requireOrdinaryFile(path);
    return decodeText(readFile(path, limit));
}

void writeFileSafely(const std::string& path, std::string_view bytes)
{
    streamFileSafely(path, [bytes](std::ostream& out) { out << bytes; });
}

void streamFileSafely(const std::string& path, const std::function<void(std::ostream&)>& write)
{
    const QFileInfo info(QString::fromStdString(path));
    if (info.isDir())
        throw InputError(path, "", "this is a folder; a file name is required");
    if (info.exists() && !info.isFile())
        throw InputError(path, "", "this is not a regular file, so it was not overwritten");
    QSaveFile file(info.filePath());
    if (!file.open(QIODevice::WriteOnly))
        throw InputError(path, "", "cannot be written: " + file.errorString().toStdString());
    DeviceBuffer buffer(file);
    std::ostream out(&buffer);
    errno = 0;
    write(out);
    // commit() alone reports success after a short write, and replaces the old file with a truncated one.
    if (out && file.flush() && file.commit())
        return;
    // Qt keeps no cause for a short write.
    const QString cause = errno == 0 ? file.errorString() : QString::fromLocal8Bit(std::strerror(errno));
    throw std::runtime_error(path + ": writing failed, and the file was not changed: " + cause.toStdString());
}

void requireReplaceable(const std::string& path, const std::string& kind,
                        const std::function<bool(std::string_view start)>& isOfKind,
                        const std::vector<std::string>& inputs)
{
    const QFileInfo target(QString::fromStdString(path));
    if (!target.isFile())
        return;
    for (const std::string& input : inputs) {
        if (target == QFileInfo(QString::fromStdString(input)))
            throw InputError(path, "", "this file is also an input, so it was not overwritten; choose another name");
    }
    QFile file(target.filePath());
    if (target.size() > 0 && !(file.open(QIODevice::ReadOnly) && isOfKind(file.read(4096).toStdString())))
        throw InputError(path, "",
                         "this file exists and is not " + kind + ", so it was not overwritten; choose another name");
}

std::string fileDigest(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool read = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? hash.result().toHex().toStdString() : "";
}

Date today()
{
    return {static_cast<int>(QDate(1970, 1, 1).daysTo(QDate::currentDate()))};
}

} // namespace ridgepoint
