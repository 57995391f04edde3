// Takes pictures of the real window.
//
//   ridgepoint_screenshots FOLDER                                    the pictures of the manual
//   ridgepoint_screenshots FOLDER EXAMPLE|FILE.json WxH light|dark   every page and tab, for review

#include "store/scenario/examples.h"
#include "store/scenario/file.h"
#include "ui/background_job.h"
#include "ui/theme.h"
#include "ui/window_fixture.h"

#include <QApplication>
#include <QDir>
#include <QTest>

#include <algorithm>
#include <clocale>
#include <iostream>

namespace ridgepoint {

namespace {

class Sitting : public testing::WindowFixture {
public:
    Sitting(const QString& scenario, const QSize& size, Theme theme)
        : WindowFixture(scenario.endsWith(".json") ? loadScenario(scenario.toStdString(), *shippedCatalog())
                                                   : loadExample(scenario.toStdString(), *shippedCatalog()),
                        shippedCatalog())
    {
        applyTheme(theme);
        window.resize(size);
    }

    void shoot(const QString& path)
    {
        const auto pageIsBusy = [this] {
            const auto jobs = window.findChildren<BackgroundJob*>();
            return std::any_of(jobs.begin(), jobs.end(), [](const BackgroundJob* job) { return job->isBusy(); });
        };
        settle();
        do {
            QTest::qWait(300);
        } while (pageIsBusy());
        if (!window.grab().save(path))
            throw std::runtime_error("cannot write " + path.toStdString());
    }
};

void shootForManual(const QDir& folder)
{
    Sitting serving("fine-tune-and-serve", {1440, 900}, Theme::Light);
    serving.document.selectWorkload(1);
    serving.shoot(folder.filePath("compare.png"));
    Sitting money("buy-or-rent", {1440, 900}, Theme::Dark);
    money.window.showCompareTab("Cost");
    money.shoot(folder.filePath("cost.png"));
}

void shootForReview(const QDir& folder, const QString& scenario, const QString& size, const QString& theme)
{
    Sitting sitting(scenario, {size.section('x', 0, 0).toInt(), size.section('x', 1).toInt()},
                    theme == "dark" ? Theme::Dark : Theme::Light);
    const auto shoot = [&](const QString& name) {
        sitting.shoot(folder.filePath(name.toLower().replace(' ', '-') + ".png"));
    };
    for (const QString& tab : sitting.window.compareTabNames()) {
        sitting.window.showCompareTab(tab);
        shoot(tab);
    }
    for (const QString& page : sitting.window.pageNames().mid(1)) {
        sitting.window.showPage(page);
        shoot(page);
    }
}

} // namespace

} // namespace ridgepoint

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    const QStringList arguments = QApplication::arguments().mid(1);
    if (arguments.size() != 1 && arguments.size() != 4) {
        std::cerr << "usage: ridgepoint_screenshots FOLDER [EXAMPLE|FILE.json WIDTHxHEIGHT light|dark]\n";
        return 2;
    }
    try {
        QDir().mkpath(arguments[0]);
        if (arguments.size() == 1)
            ridgepoint::shootForManual(arguments[0]);
        else
            ridgepoint::shootForReview(arguments[0], arguments[1], arguments[2], arguments[3]);
    } catch (const std::exception& error) {
        std::cerr << "ridgepoint_screenshots: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
