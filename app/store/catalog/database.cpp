#include "store/catalog/database.h"

#include "store/catalog/store.h"

#include <QSqlError>

#include <atomic>
#include <cstdio>

namespace ridgepoint {

namespace {

constexpr int catalogApplicationId = 0x52504354; // "RPCT"

// SQLite's result codes.
constexpr int sqliteBusy = 5, sqliteCorrupt = 11, sqliteCannotOpen = 14, sqliteNotADatabase = 26;

[[noreturn]] void refuseDamaged(const std::string& path)
{
    throw CatalogFileError(CatalogFileError::Kind::Damaged, path,
                           "this file is damaged or is not a Ridgepoint catalog; it was not changed");
}

} // namespace

Database::Database(std::string path) : m_path(std::move(path))
{
    static std::atomic<long long> connections = 0;
    m_connection = QStringLiteral("ridgepoint-") + QString::number(++connections);
    m_database = QSqlDatabase::addDatabase(QStringLiteral("QSQLITE"), m_connection);
    // The leading "./" keeps a name such as ":memory:" a file's name.
    m_database.setDatabaseName(QString::fromStdString(m_path.starts_with(':') ? "./" + m_path : m_path));
    m_database.setConnectOptions(QStringLiteral("QSQLITE_BUSY_TIMEOUT=30000"));
    if (!m_database.open()) {
        const std::string cause = m_database.lastError().databaseText().toStdString();
        m_database = {};
        QSqlDatabase::removeDatabase(m_connection);
        throw CatalogFileError(CatalogFileError::Kind::Unreachable, m_path, "the catalog cannot be opened: " + cause);
    }
}

Database::~Database()
{
    m_database = {};
    QSqlDatabase::removeDatabase(m_connection);
}

int Database::checkedVersion(int newest)
{
    const int version = value("PRAGMA user_version").toInt();
    const bool empty = version == 0 && value("SELECT count(*) FROM sqlite_master").toInt() == 0;
    if (!empty && (version < 1 || value("PRAGMA application_id").toInt() != catalogApplicationId))
        refuseDamaged(m_path);
    if (version > newest)
        throw CatalogFileError(CatalogFileError::Kind::Newer, m_path,
                               "a newer Ridgepoint wrote this catalog (version " + std::to_string(version) +
                                   "; this program reads up to " + std::to_string(newest) + "); it was not changed");
    return version;
}

void Database::backUp(int version) const
{
    // The write lock is held and nothing is changed yet, so the bytes on disk are a whole database. They are read by
    // SQLite itself: closing a second descriptor of the file would drop this process's locks on it.
    const std::string backup = m_path + ".v" + std::to_string(version) + ".backup";
    const std::string partial = backup + ".partial";
    std::remove(partial.c_str());
    Database(m_path).run("VACUUM INTO ?", {sqlText(partial)});
    if (std::rename(partial.c_str(), backup.c_str()) != 0)
        throw std::runtime_error(backup + ": the backup cannot be written, so the catalog was not upgraded");
}

void Database::upgrade(const std::vector<Migration>& migrations, bool writable)
{
    const int newest = static_cast<int>(migrations.size());
    beginReading();
    const bool current = checkedVersion(newest) >= (writable ? newest : 1);
    if (value("PRAGMA quick_check(1)").toString() != QLatin1String("ok"))
        refuseDamaged(m_path);
    commit();
    if (current)
        return;

    beginWriting();
    // Another process may have upgraded the file while this one waited.
    const int version = checkedVersion(newest);
    if (version > 0 && version < newest)
        backUp(version);
    for (size_t step = version; step < migrations.size(); ++step) {
        for (const char* statement : migrations[step])
            run(statement);
    }
    run(("PRAGMA application_id = " + std::to_string(catalogApplicationId)).c_str());
    run(("PRAGMA user_version = " + std::to_string(newest)).c_str());
    commit();
}

void Database::fail(const QSqlError& error) const
{
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    const std::string cause = error.databaseText().toStdString();
    if (code == sqliteCorrupt || code == sqliteNotADatabase || cause.starts_with("no such "))
        refuseDamaged(m_path);
    if (code == sqliteCannotOpen)
        throw CatalogFileError(CatalogFileError::Kind::Unreachable, m_path, "the catalog cannot be opened: " + cause);
    throw std::runtime_error(m_path + ": the catalog is unchanged: " +
                             (code == sqliteBusy ? "another program has been writing to it for 30 seconds" : cause));
}

QSqlQuery Database::prepare(const char* sql)
{
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
    if (!query.prepare(QString::fromLatin1(sql)))
        fail(query.lastError());
    return query;
}

void Database::run(QSqlQuery& query, const QVariantList& values)
{
    for (int i = 0; i < values.size(); ++i)
        query.bindValue(i, values[i]);
    if (!query.exec())
        fail(query.lastError());
}

void Database::run(const char* sql, const QVariantList& values)
{
    QSqlQuery query = prepare(sql);
    run(query, values);
}

void Database::forEachRow(const char* sql, const QVariantList& values,
                          const std::function<void(const QSqlQuery&)>& read)
{
    QSqlQuery query = prepare(sql);
    run(query, values);
    while (query.next())
        read(query);
    // A damaged page ends the loop as the last row does.
    if (query.lastError().isValid())
        fail(query.lastError());
}

QVariant Database::value(const char* sql, const QVariantList& values)
{
    QVariant first;
    forEachRow(sql, values, [&](const QSqlQuery& row) { first = first.isValid() ? first : row.value(0); });
    return first;
}

QVariant sqlText(std::string_view text)
{
    return text.empty() ? QString::fromLatin1("") : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string textAt(const QSqlQuery& row, int column)
{
    return row.value(column).toString().toStdString();
}

} // namespace ridgepoint
