#include "store/files.h"
#include "store/text_decoding.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace ridgepoint;
using namespace std::string_literals;

class TextDecodingTest : public QObject {
    Q_OBJECT

private slots:
    void aFileIsReadInEachEncodingOfTheManual()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("text").toStdString();
        const std::string utf8 = "5 \xE2\x82\xAC \xC3\xA9";
        const std::string little = "5\0 \0\xAC  \0\xE9\0"s;
        const std::string big = "\0005\0  \xAC\0 \0\xE9"s;
        for (const std::string& bytes :
             {utf8, "\xEF\xBB\xBF" + utf8, "5 \x80 \xE9"s, little, "\xFF\xFE" + little, big, "\xFE\xFF" + big}) {
            writeFileSafely(path, bytes);
            QCOMPARE(readTextFile(path, units::megabyte), "5 € é");
        }
    }

    void fullWidthFormsAreReadAsAscii()
    {
        QCOMPARE(withoutFullWidth("ｆｓｄｐ２,－１２．５％"), "fsdp2,-12.5%");
        for (const char* text : {"東京，大阪；＂", "\xEF\xBB\xBF", "a\xEF\xBC"})
            QCOMPARE(withoutFullWidth(text), text);
    }

    void shortTextStaysAsItIs()
    {
        for (const char* text : {"", "0", "00", "000", "é"})
            QCOMPARE(decodeText(text), text);
    }
};

RIDGEPOINT_TEST(TextDecodingTest)
#include "text_decoding_test.moc"
