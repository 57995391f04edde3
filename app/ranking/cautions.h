#pragma once

#include "core/named.h"

#include <cstdint>
#include <vector>

namespace ridgepoint {

/// What an expert would hold against an option, the gravest first.
enum class Caution {
    ModelNotUnderstood,
    FineTuned,
    OutsideLimits,
    ApiNotAllowed,
    ExpiredQuote,
    OutOfStock,
    UnconfirmedPrice,
    Interruptible,
    Marketplace,
    NotDataCenter,
    OldPrice,
    LongCommitment,
    TightDeadline,
    LargeCluster,
    ShortReservation,
    NoRoomToGrow,
    LateDelivery,
    UnknownLeadTime,
    UnprovenPort,
    AgingChip,
    MostlyIdle,
    NeedsQuote,
    Resale,
    ThinEvidence
};
template <>
inline constexpr auto enumNames<Caution> = std::to_array<EnumName>({{"model-not-understood", "Model size unverified"},
                                                                    {"fine-tuned", "Public model only"},
                                                                    {"outside-limits", "Outside your limits"},
                                                                    {"api-not-allowed", "API not allowed"},
                                                                    {"expired-quote", "Expired"},
                                                                    {"out-of-stock", "Out of stock"},
                                                                    {"unconfirmed-price", "Teaser price"},
                                                                    {"interruptible", "Not guaranteed"},
                                                                    {"marketplace", "Third-party hosts"},
                                                                    {"not-data-center", "Not data-center grade"},
                                                                    {"old-price", "Outdated price"},
                                                                    {"long-commitment", "Term too long"},
                                                                    {"tight-deadline", "Tight deadline"},
                                                                    {"large-cluster", "Too large for on-demand"},
                                                                    {"short-reservation", "Needs renewal"},
                                                                    {"no-room-to-grow", "Near the supply cap"},
                                                                    {"late-delivery", "Long lead time"},
                                                                    {"unknown-lead-time", "Unknown lead time"},
                                                                    {"unproven-port", "Unproven port"},
                                                                    {"aging-chip", "Aging chip"},
                                                                    {"mostly-idle", "Mostly idle"},
                                                                    {"needs-quote", "Needs a quote"},
                                                                    {"resale", "Relies on resale"},
                                                                    {"thin-evidence", "Few benchmarks"}});

/// From here on an option is shown, and may be requested, but is never recommended.
inline constexpr int barredConcern = 1000;

class Cautions {
public:
    void set(Caution caution, bool applies = true)
    {
        m_bits = applies ? m_bits | bitOf(caution) : m_bits & ~bitOf(caution);
    }
    bool has(Caution caution) const { return (m_bits & bitOf(caution)) != 0; }
    /// Whether it has one that its rivals may lack.
    bool any() const { return (m_bits & ~bitOf(Caution::ModelNotUnderstood)) != 0; }
    /// The gravest of those; only when there is any.
    Caution gravest() const { return list()[has(Caution::ModelNotUnderstood) ? 1 : 0]; }
    /// The gravest first.
    std::vector<Caution> list() const;
    /// Their weights together. The first weighs nothing, as no option escapes it; the last three ask for a margin
    /// instead.
    int concern() const;

private:
    static std::uint32_t bitOf(Caution caution) { return 1U << static_cast<unsigned>(caution); }

    std::uint32_t m_bits = 0;
};

} // namespace ridgepoint
