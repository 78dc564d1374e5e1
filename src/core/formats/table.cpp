#include "core/formats/table.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/formats/text_file.hpp"
#include "core/text.hpp"

namespace sluice {
namespace {

constexpr std::size_t most_columns = 10'000;

using Cells = std::vector<std::string_view>;

/// Splits a text into rows. Empty rows and empty cells at the end of a row are left out.
class Rows {
 public:
  Rows(std::string_view contents, char separator) : rest_(contents), separator_(separator) {}

  bool next(Cells& cells) {
    for (cells.clear(); cells.empty() && !rest_.empty();) {
      line_ = next_line_;
      while (take_cell(cells)) {
      }
      while (!cells.empty() && cells.back().empty()) cells.pop_back();
    }
    return !cells.empty();
  }

  int line() const { return line_; }

 private:
  /// Returns whether the row goes on.
  bool take_cell(Cells& cells) {
    std::size_t end = std::min(rest_.find_first_not_of(' '), rest_.size());
    const bool may_be_quoted = end < rest_.size() && rest_[end] == '"';
    for (bool is_quoted = false; end < rest_.size(); ++end) {
      if (may_be_quoted && rest_[end] == '"') is_quoted = !is_quoted;
      if (rest_[end] == '\n') ++next_line_;
      if (!is_quoted && (rest_[end] == '\n' || rest_[end] == separator_)) break;
    }
    const bool goes_on = end < rest_.size() && rest_[end] != '\n';
    if (cells.size() <= most_columns) cells.push_back(trimmed(rest_.substr(0, end), " \t\""));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return goes_on;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 0, next_line_ = 1;
};

std::optional<double> to_number(std::string_view cell) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  if (!cell.starts_with(typeset_minus)) return to_real_with_any_mark(cell);
  return to_real_with_any_mark(text('-', cell.substr(typeset_minus.size())));
}

long count_numbers(const Cells& cells) {
  return std::ranges::count_if(cells, [](std::string_view cell) { return to_number(cell).has_value(); });
}

/// Not a row that begins with an error of a spreadsheet, such as #N/A or #DIV/0!.
bool is_comment(const Cells& cells) {
  const std::string_view first = cells.front();
  if (!first.starts_with('#')) return false;
  const bool is_one_word = first.size() > 1 && first.find(' ') == std::string_view::npos;
  return !is_one_word || to_number(first.substr(1)) || count_numbers(cells) == 0;
}

/// The one that parts the first rows into the most numbers and the fewest other cells.
char find_separator(std::string_view contents) {
  const auto score = [&](char separator) {
    long sum = 0;
    Rows rows(contents, separator);
    for (Cells cells; rows.next(cells) && rows.line() < 1000;) {
      const long numbers = count_numbers(cells), others = std::ssize(cells) - numbers;
      if (numbers > 1 && !is_comment(cells)) sum += std::max(4 * numbers - 3 * others, 1L);
    }
    return sum;
  };
  return std::ranges::max({';', '\t', ',', ' ', '|'}, {}, score);
}

bool is_heading_of(std::string_view cell, const Headings& headings) {
  const std::string heading = lower_case(trimmed(cell, "# "));
  return std::ranges::any_of(headings, [&](const std::string& name) {
    if (!heading.starts_with(name)) return false;
    const std::string_view unit = trimmed(std::string_view(heading).substr(name.size()));
    constexpr std::array suffixes{"_m", "_mm", "_cm", "_s", "_ms"};
    return unit.empty() || unit.find_first_of("([/") == 0 || unit.starts_with("in ") ||
           std::ranges::count(suffixes, unit) > 0;
  });
}

class TableReader {
 public:
  TableReader(std::string_view contents, const std::string& file, const std::vector<Headings>& wanted)
      : file_(file), wanted_(wanted), separator_(find_separator(contents)), rows_(contents, separator_) {
    table_.columns.resize(wanted.size());
  }

  Table read() {
    for (Cells cells; rows_.next(cells);) {
      if (cells.size() > most_columns) fail(text("a table has at most ", most_columns, " columns"));
      const bool is_above_data = table_.lines.empty();
      if (is_above_data && places_.empty() && take_headings(cells)) continue;
      if (is_comment(cells)) continue;
      if (is_above_data && (count_numbers(cells) == 0 || (places_.empty() && is_title(cells)))) {
        if (cells.size() > 1) unknown_headings_ = {joined(cells), cells.size()};
        continue;
      }
      if (places_.empty()) take_columns_in_order(cells.size());
      take_row(cells);
    }
    if (table_.lines.empty()) throw InputError({file_, 0, ""}, "the table has no row of numbers");
    if (separator_ != ';' && !has_sure_comma_ && first_comma_.line > 0) {
      throw InputError(first_comma_, "the comma in this number may mark decimals or thousands; write a decimal point");
    }
    return std::move(table_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw InputError({file_, rows_.line(), ""}, message); }

  static bool is_title(const Cells& cells) {
    return !to_number(cells.front()) && 2 * count_numbers(cells) <= std::ssize(cells);
  }

  std::string expected_headings() const {
    std::vector<std::string> names;
    for (const Headings& headings : wanted_) names.push_back(headings.front());
    return joined(names);
  }

  bool take_headings(Cells cells) {
    if (separator_ == ' ' && cells.front() == "#") cells.erase(cells.begin());
    std::vector<std::optional<std::size_t>> places(wanted_.size());
    std::vector<std::string> others;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const auto found =
          std::ranges::find_if(wanted_, [&](const Headings& h) { return is_heading_of(cells[place], h); });
      if (found == wanted_.end()) {
        if (!cells[place].empty()) others.emplace_back(cells[place]);
      } else if (std::exchange(places[found - wanted_.begin()], place)) {
        fail(text("two columns are headed '", found->front(), "'"));
      }
    }
    if (std::ranges::count_if(places, [](const auto& place) { return place.has_value(); }) < 2) return false;
    places_ = places;
    width_ = cells.size();
    table_.other_columns = others;
    return true;
  }

  void take_columns_in_order(std::size_t count) {
    if (unknown_headings_.second == count) {
      fail(text("expected headings among ", expected_headings(), " above this row, found ",
                quote(unknown_headings_.first)));
    }
    if (count > wanted_.size())
      fail(text("the row has ", count, " cells; head the columns that hold ", expected_headings()));
    places_.resize(wanted_.size());
    for (std::size_t k = 0; k < count; ++k) places_[k] = k;
    width_ = count;
  }

  void take_row(const Cells& cells) {
    if (cells.size() > width_) {
      fail(text("the row has ", cells.size(), " cells and the table ", width_, " columns",
                separator_ == ',' ? "; with decimal commas, part the cells by semicolons" : ""));
    }
    for (std::size_t k = 0; k < wanted_.size(); ++k) {
      if (!places_[k]) continue;
      const std::string_view cell = *places_[k] < cells.size() ? cells[*places_[k]] : "";
      const std::optional<double> number = to_number(cell);
      if (!number)
        fail(text("expected a number for '", wanted_[k].front(), "', found ", cell.empty() ? "nothing" : quote(cell)));
      note_decimal_mark(cell);
      table_.columns[k].push_back(*number);
    }
    table_.lines.push_back(rows_.line());
  }

  void note_decimal_mark(std::string_view cell) {
    const std::size_t comma = cell.find(',');
    if (cell.find('.') != std::string_view::npos && line_with_point_ == 0) line_with_point_ = rows_.line();
    if (comma != std::string_view::npos) {
      if (first_comma_.line == 0) first_comma_ = {file_, rows_.line(), quote(cell)};
      const std::string_view whole = trimmed(cell.substr(0, comma), "+-");
      has_sure_comma_ =
          has_sure_comma_ || cell.size() - comma != 4 || whole.empty() || whole.size() > 3 || whole == "0";
    }
    if (line_with_point_ > 0 && first_comma_.line > 0) {
      fail(text("line ", line_with_point_, " has a point in a number and line ", first_comma_.line,
                " a comma, so one of them may mark thousands; use one decimal mark"));
    }
  }

  const std::string& file_;
  const std::vector<Headings>& wanted_;
  char separator_;
  Rows rows_;
  Table table_;
  std::vector<std::optional<std::size_t>> places_;  ///< of the wanted columns
  std::size_t width_ = 0;
  std::pair<std::string, std::size_t> unknown_headings_;
  int line_with_point_ = 0;
  Place first_comma_;
  bool has_sure_comma_ = false;  ///< one that cannot part thousands
};

}  // namespace

Table read_table(std::string_view bytes, const std::string& file, const std::vector<Headings>& wanted) {
  const std::string contents = as_utf8(bytes, file);
  if (contents.find('\0') != std::string::npos)
    throw InputError({file, 0, ""}, "this is no text file; save the table as CSV");
  return TableReader(contents, file, wanted).read();
}

}  // namespace sluice
