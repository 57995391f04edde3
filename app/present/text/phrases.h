#pragma once

#include "plan/comparison.h"
#include "present/text/currency.h"
#include "scenario/fields/field.h"

// Small pieces of English and of tables that the rest of this layer is built from.
namespace ridgepoint {

std::string capitalized(std::string text);
/// "Average load" becomes "average load"; "PUE" and "LoRA rank" stay.
std::string uncapitalized(std::string text);
/// With a capital and a full stop.
std::string asSentence(std::string text);
std::string pluralOf(std::string_view noun);
/// "1 query", "2.5M queries"
std::string amountOf(double count, std::string_view noun);
/// "8.2 kWh", "1.2 GWh"
std::string energyInWords(Energy energy);
/// "640 kg", "12 t"
std::string carbonInWords(double kilograms);
/// "12% more", "3.4 times as much", "8% less" or "the same". The ratio is taken before rounding.
std::string relativeInWords(const Currency& currency, Money amount, Money reference);
/// "$40K (12%) more". The difference is taken before rounding.
std::string differenceInWords(const Currency& currency, Money amount, Money reference);

/// "May 12, 2026"
std::string dateInWords(Date date);
/// "January" for 1
std::string monthName(int month);
/// "May 2026", from a source's day or month. A year stays as it is, and no date is "undated".
std::string monthInWords(const std::string& date);

Cell textCell(std::string text, Tone tone = Tone::Plain, std::string tip = {});
Cell numberCell(std::string text, double number, std::string step = {});
/// An empty table of two columns, for addFact.
Table factTable(std::string title);
/// Skips a value without text.
void addFact(Table& table, std::string name, Cell value);
void addFact(Table& table, std::string name, std::string value);

bool isCommitted(const Option& option);
Date dateOf(const Comparison& comparison);

/// A field's basis without its opening word "Assumption"; absent when it says no more.
std::optional<std::string> reasonForDefault(const Field& field);

} // namespace ridgepoint
