#include "core/date.h"
#include "fleet/scenario_after.h"
#include "models/presets.h"
#include "plan/compare.h"
#include "present/decision/sharing_words.h"
#include "present/fleet/charts.h"
#include "present/fleet/devices.h"
#include "present/fleet/words.h"
#include "present/json/fleet.h"
#include "store/logs/example.h"
#include "store/logs/reader.h"
#include "support/checks.h"
#include "support/frozen_catalog.h"
#include "support/suite.h"

#include <rapidcheck.h>

#include <set>
#include <sstream>

using namespace ridgepoint;
using namespace ridgepoint::testing;
using namespace ridgepoint::units;

namespace {

struct SteadyGpu {
    int percent = 0;
    int mebibytes = 0;
    std::string card = "NVIDIA H100 80GB HBM3";
};

const FleetTerms atFourDollars{.price = 4 * usdPerHour};

FleetReview reviewOfText(const std::string& text, const FleetTerms& terms)
{
    std::istringstream in(text);
    return reviewFleet(std::make_shared<const FleetLog>(readFleetLog(in, "gpus.csv")), frozenCatalog(), terms);
}

FleetReview reviewOfSteady(const std::vector<SteadyGpu>& gpus, const FleetTerms& terms = atFourDollars,
                           Duration length = 7 * day)
{
    constexpr int steps = 20;
    std::string text = "timestamp, index, name, utilization.gpu [%], memory.used [MiB]\n";
    for (int step = 0; step <= (length > Duration{} ? steps : 0); ++step) {
        for (size_t i = 0; i < gpus.size(); ++i)
            text += std::to_string(1700000000 + std::lround(length / second * step / steps)) + ", " +
                    std::to_string(i) + ", " + gpus[i].card + ", " + std::to_string(gpus[i].percent) + ", " +
                    std::to_string(gpus[i].mebibytes) + "\n";
    }
    return reviewOfText(text, terms);
}

Money monthOf(std::optional<MoneyRate> rate)
{
    return rate.value_or(-usdPerMonth) * month;
}

const Accelerator& frozenCard(const char* id)
{
    return *frozenCatalog()->accelerator(id);
}

/// By compute and memory slices: the positions that NVIDIA's MIG user guide allows on a card of seven.
const std::map<std::pair<int, int>, std::set<int>> allowedMigStarts{{{1, 1}, {0, 1, 2, 3, 4, 5, 6}},
                                                                    {{1, 2}, {0, 2, 4, 6}},
                                                                    {{2, 2}, {0, 2, 4}},
                                                                    {{3, 4}, {0, 4}},
                                                                    {{4, 4}, {0}},
                                                                    {{7, 8}, {0}}};

void requireValidCard(const Packing& packing, const SharedCard& card)
{
    Bytes memory;
    double compute = 0;
    int computeSlices = 0;
    std::set<int> taken;
    for (const Seat& seat : card) {
        const Tenant& tenant = packing.tenants[seat.tenant];
        memory += tenant.memory;
        compute += tenant.compute;
        RC_ASSERT(seat.slowdown >= 1 && seat.slowdown <= tenant.mostSlowdown + 1e-9);
        if (packing.sharing != Sharing::Mig)
            continue;
        const MigProfile& profile = packing.profiles[seat.profile];
        RC_ASSERT(tenant.memory <= profile.memory && tenant.compute <= profile.computeShare);
        RC_ASSERT(allowedMigStarts.at({profile.computeSlices, profile.memorySlices}).contains(seat.start));
        computeSlices += profile.computeSlices;
        for (int slice = 0; slice < profile.memorySlices; ++slice)
            RC_ASSERT(taken.insert(seat.start + slice).second);
    }
    RC_ASSERT(memory <= packing.accelerator->memory && compute <= 1 + 1e-9);
    RC_ASSERT(computeSlices <= 7 && card.size() <= 48);
}

Comparison compareSmallServices(size_t count, double itemsPerSecond)
{
    Scenario scenario{.date = parseDate("2026-10-01"), .limits = {.accelerators = {"l4"}, .plans = {"on-demand"}}};
    Workload service{.job = {.kind = Kind::ModelInference, .itemModel = *findItemPreset("resnet-50")}};
    service.load.perSecond = itemsPerSecond;
    scenario.workloads.assign(count, service);
    return compare(frozenCatalog(), scenario);
}

} // namespace

class FleetAdviceTest : public QObject {
    Q_OBJECT
private slots:
    void releasesTheIdleCardRatherThanHalvingBoth()
    {
        const FleetReview review = reviewOfSteady({{90, 25000}, {0, 15}});
        QCOMPARE(review.devices[0].verdict, Verdict::Keep);
        QCOMPARE(review.devices[1].verdict, Verdict::Release);
        VERIFY_DOLLARS(monthOf(review.spend), 2 * 4 * 730);
        VERIFY_DOLLARS(monthOf(review.idleSpend), 1.1 * 4 * 730);
        QCOMPARE(fleetHeadline(review), "Release 1 GPU to save $2,920 a month");
    }

    void memoryDecidesBeforeUtilization()
    {
        const FleetReview review = reviewOfSteady({{30, 57220}, {30, 57220}}); // 60 GB each
        for (const DeviceReview& device : review.devices) {
            QVERIFY(device.verdict != Verdict::Share && device.verdict != Verdict::Release);
            QVERIFY(!device.smaller || device.smaller->marketedMemory >= 80 * gigabyte);
        }
        VERIFY_SAYS(evidenceInWords(review, review.devices[0]), "Memory is the constraint");
    }

    void movesToTheCheapestCardThatHoldsItAndKeepsPace()
    {
        // An L4 has 300 of the H100's 3,350 GB/s, or 9%.
        const FleetReview light = reviewOfSteady({{5, 8000}}, {.provider = "aws"});
        QCOMPARE(adviceInWords(light, light.devices[0]), "Move to L4");
        VERIFY_DOLLARS(monthOf(light.saving), (6.88 - 0.8048) * 730);
        // Of the three providers that rent both, this one has the middle ratio.
        const FleetReview typical = reviewOfSteady({{5, 8000}}, {});
        VERIFY_WITHIN(monthOf(typical.saving) / monthOf(typical.spend), 1 - 0.8048 / 6.88, 1e-6);
        QVERIFY(reviewOfSteady({{10, 8000}}).devices[0].smaller != &frozenCard("l4"));
        QVERIFY(reviewOfSteady({{5, 22000}}).devices[0].smaller != &frozenCard("l4"));
    }

    void anIdleCardThatHoldsAModelIsNotReleased()
    {
        QVERIFY(reviewOfSteady({{0, 30000}}).devices[0].verdict != Verdict::Release);
    }

    void onlyLongIdleStretchesAreWorthStoppingFor()
    {
        // Each works a quarter of the time: one for six hours a day, the other for ten minutes in forty.
        std::string text = "timestamp, index, uuid, name, utilization.gpu [%], memory.used [MiB]\n";
        for (int step = 0; step < 7 * 144; ++step) {
            const auto row = [&](const std::string& uuid, bool works) {
                return std::to_string(1700000000 + step * 600) + ", 0, " + uuid + ", NVIDIA H100 80GB HBM3, " +
                       (works ? "90" : "0") + ", 60000\n";
            };
            text += row("GPU-aaaaaaaa-1", step % 144 < 36) + row("GPU-bbbbbbbb-2", step % 4 == 0);
        }
        const FleetReview review = reviewOfText(text, atFourDollars);
        QCOMPARE(review.devices.at(0).log->label, "GPU 0 (aaaaaaaa)");
        // Of the 18 idle hours, up to two stretches of 68 minutes touch the work.
        const Money saved = monthOf(review.devices.at(0).savingIfStopped);
        QVERIFY(saved <= 4 * 730 * 18.0 / 24 * usd && saved > 4 * 730 * 15.7 / 24 * usd);
        QVERIFY(!review.devices.at(1).savingIfStopped);
        VERIFY_SAYS(fleetSpendInWords(review), "Stopping 1 kept GPU in its idle hours");
        QVERIFY(!reviewOfText(text, {.plan = PricingModel::OneYear, .price = 4 * usdPerHour})
                     .devices.at(0)
                     .savingIfStopped);
    }

    void sharesWhereThatSavesMoreThanMoving()
    {
        const FleetReview review = reviewOfSteady(std::vector<SteadyGpu>(7, {9, 6000}));
        QCOMPARE(fleetHeadline(review), "Consolidate 7 GPUs on 1 to save $17,520 a month"); // 6 × $4 × 730
        VERIFY_SAYS(evidenceInWords(review, review.devices[0]), "1g.10gb");
        QCOMPARE(std::get<BarSpec>(fleetPackingChart(review).content).bars.at(0).segments.size(), 7U);
        const Scenario after = scenarioAfter(review, findingOf(review, 0));
        QCOMPARE(after.workloads.at(0).holding.devices, 1);
        VERIFY_DOLLARS(monthOf(after.finance.currentBill), 7 * 4 * 730);
    }

    /// As reported in vllm-project/vllm 4723: OPT-125M, whose weights are 0.25 GB, shows about 20 GB.
    void memoryReservedByAServingEngineIsNotNeed()
    {
        const std::vector<SteadyGpu> gpus(2, {10, 20700, "NVIDIA L4"});
        const FleetReview asLogged = reviewOfSteady(gpus);
        QCOMPARE(asLogged.devices[0].verdict, Verdict::Keep);
        VERIFY_SAYS(fleetCaveats(asLogged).at(0), "reserved by a serving engine, which overstates the need");

        FleetTerms terms = atFourDollars;
        terms.servingNeed = 0.568 * gigabyte;
        const FleetReview known = reviewOfSteady(gpus, terms);
        QCOMPARE(known.devices[0].verdict, Verdict::Share);
        VERIFY_SAYS(fleetCaveats(known).at(0), "no isolation");
        QVERIFY(!reviewOfSteady({{10, 9000, "NVIDIA L4"}}).devices[0].memoryLooksReserved);
    }

    void aShortLogProvesLittle()
    {
        const FleetReview minutes = reviewOfSteady({{0, 0}}, atFourDollars, 8 * minute);
        VERIFY_SAYS(fleetHeadline(minutes), "If a longer log confirms this");
        VERIFY_SAYS(fleetCaveats(minutes).at(0), "8 minutes is not conclusive");
        const FleetReview instant = reviewOfSteady({{0, 0}}, atFourDollars, {});
        QCOMPARE(instant.devices[0].verdict, Verdict::Unknown);
        QVERIFY(!instant.saving);
        QVERIFY(fleetCaveats(reviewOfSteady({{0, 0}})).empty());
    }

    void idlePrepaidCapacitySavesNothingUntilRenewal()
    {
        const FleetReview review = reviewOfSteady({{0, 0}}, {.plan = PricingModel::OneYear, .price = 2 * usdPerHour});
        const Json json = fleetJson(review);
        QCOMPARE(json["saving_usd_per_month"].get<double>(), 0.0);
        QCOMPARE(json["saving_from_renewal_usd_per_month"].get<double>(), 1460.0);
        VERIFY_SAYS(fleetCaveats(review).at(0), "saves nothing until");
    }

    void whatTheLogDoesNotSayIsNull()
    {
        const Json device = fleetJson(reviewOfText("# gpu pwr sm\n0 438 -\n0 440 -\n", {}))["devices"][0];
        for (const char* key : {"mean_utilization", "peak_memory_bytes", "accelerator", "saving_usd_per_month"})
            QVERIFY2(device.at(key).is_null(), key);
        QCOMPARE(device["recommendation"].get<std::string>(), "unknown");
    }

    void knowsCardsByTheirDriversNames()
    {
        const auto idOfCard = [](const char* name) {
            const Accelerator* card = identifyCard(*shippedCatalog(), name, std::nullopt);
            return card ? card->id : "";
        };
        for (const auto& [name, id] : {std::pair{"NVIDIA H100 80GB HBM3", "h100-sxm"},
                                       {"NVIDIA H100 PCIe", "h100-pcie"},
                                       {"NVIDIA H200", "h200-sxm"},
                                       {"NVIDIA A100-SXM4-40GB", "a100-sxm-40"},
                                       {"NVIDIA A100 80GB PCIe", "a100-pcie-80"},
                                       {"Tesla T4", "t4"},
                                       {"NVIDIA A10G", "a10g"},
                                       {"Tesla V100-SXM2-32GB", "v100-sxm-32"},
                                       {"NVIDIA RTX 6000 Ada Generation", "rtx-6000-ada"},
                                       {"NVIDIA L40", "l40"},
                                       {"Quadro RTX 6000", ""},
                                       {"NVIDIA GeForce RTX 3090 Ti", ""},
                                       {"", ""}})
            QCOMPARE(QString::fromStdString(idOfCard(name)), id);
    }

    void theExampleShowsEveryVerdictAndItsFiguresAddUp()
    {
        const FleetReview review = reviewOfText(exampleFleetLog(), {});
        std::set<Verdict> verdicts;
        Money saved;
        for (const DeviceReview& device : review.devices) {
            verdicts.insert(device.verdict);
            saved += monthOf(device.saving);
        }
        QVERIFY(verdicts.contains(Verdict::Keep) && verdicts.contains(Verdict::Share) &&
                verdicts.contains(Verdict::Release));
        VERIFY_DOLLARS(saved, monthOf(review.saving) / usd);
        QCOMPARE(review.coverage, Coverage::Week);
        const auto plot = std::get<PlotSpec>(fleetUtilizationChart(review, 0).content);
        VERIFY_WITHIN(plot.series.at(0).points.back().x, 7, 0.05);
        VERIFY_WITHIN(plot.series.at(0).points.front().y, 92, 0.5);
    }

    void aSlicesNameOverstatesItsMemory()
    {
        const Packing packing =
            pack(frozenCard("h200-sxm"), Sharing::Mig, std::vector<Tenant>(7, {"job", 17 * gibibyte, 0.05}));
        QCOMPARE(packing.profiles.front().name, "1g.18gb");
        QCOMPARE(packing.profiles[packing.cards.at(0).at(0).profile].name, "1g.35gb");
        QCOMPARE(packing.cardsNeeded(), 2U);
    }

    /// As in NVIDIA/mig-parted.
    void blackwellUltraHasItsPublishedProfileNames()
    {
        for (const auto& [card, names] : std::map<std::string, std::set<std::string>>{
                 {"b300", {"1g.34gb", "1g.67gb", "2g.67gb", "3g.135gb", "4g.135gb", "7g.269gb"}},
                 {"gb300", {"1g.35gb", "1g.70gb", "2g.70gb", "3g.139gb", "4g.139gb", "7g.278gb"}}}) {
            std::set<std::string> made;
            for (const MigProfile& profile : migProfiles(*shippedCatalog()->accelerator(card)))
                made.insert(profile.name);
            QCOMPARE(made, names);
        }
    }

    void aCardTakesSevenSlicesOrFortyEightTurns()
    {
        const auto cardsFor = [](const char* card, Sharing sharing, size_t count) {
            return pack(frozenCard(card), sharing, std::vector<Tenant>(count, {"job", gigabyte, 0.01, 0.01}))
                .cardsNeeded();
        };
        QCOMPARE(cardsFor("h100-sxm", Sharing::Mig, 7), 1U);
        QCOMPARE(cardsFor("h100-sxm", Sharing::Mig, 8), 2U);
        QCOMPARE(cardsFor("h100-sxm", Sharing::TimeSlices, 48), 1U);
        QCOMPARE(cardsFor("h100-sxm", Sharing::TimeSlices, 49), 2U);
        QCOMPARE(cardsFor("l4", Sharing::Mig, 3), 3U);
    }

    void aPackingNeverExceedsMemoryOrUsesAnInvalidPlacement()
    {
        QVERIFY(rc::check([] {
            const auto upTo = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(1, most + 1)); };
            const int scale = upTo(100);
            std::vector<Tenant> tenants(upTo(60));
            for (Tenant& tenant : tenants)
                tenant = {"job", upTo(scale) * 0.9 * gigabyte, upTo(scale) / 100.0, upTo(scale) / 100.0,
                          1.0 + upTo(12)};
            for (const char* card : {"h100-sxm", "h200-sxm", "a100-sxm-80", "l4"}) {
                for (const Sharing sharing : {Sharing::Mig, Sharing::TimeSlices}) {
                    const Packing packing = pack(frozenCard(card), sharing, tenants);
                    std::multiset<size_t> placed(packing.alone.begin(), packing.alone.end());
                    for (const SharedCard& shared : packing.cards) {
                        requireValidCard(packing, shared);
                        for (const Seat& seat : shared)
                            placed.insert(seat.tenant);
                    }
                    RC_ASSERT(placed.size() == tenants.size() && std::ranges::adjacent_find(placed) == placed.end());
                }
            }
        }));
    }

    void smallServicesOfAComparisonShareOneCard()
    {
        const Comparison comparison = compareSmallServices(4, 5);
        const PricedPlan* plan = comparison.planOfKind(PlanKind::SharedGpu);
        QVERIFY(plan);
        const Resource& gpus = sharedGpuOf(*plan);
        QCOMPARE(gpus.packing->cardsNeeded(), 1U);
        VERIFY_DOLLARS(rentsOf(comparison, *plan).saving() * month, 3 * (monthOf(gpus.terms.offer->price) / usd));
        QCOMPARE(comparison.requested(0)->kind, OptionKind::SharedGpu);
        VERIFY_SAYS(sharingAsText(comparison), "no isolation");
        QVERIFY(!compareSmallServices(1, 5).planOfKind(PlanKind::SharedGpu));
        QVERIFY(!compareSmallServices(2, 100000).planOfKind(PlanKind::SharedGpu));
    }
};

RIDGEPOINT_TEST(FleetAdviceTest)
#include "fleet_test.moc"
