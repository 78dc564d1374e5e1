#include "core/formats/table.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/formats/table_units.hpp"
#include "core/formats/word_reader.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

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
  if (first.starts_with("//") || first.starts_with('%')) return true;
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

/// The unit of the heading, if it is one of these.
std::optional<std::string> match_heading(std::string_view cell, const Headings& headings) {
  const std::string heading = lower_case(cell);
  for (const std::string& name : headings) {
    if (!heading.starts_with(name)) continue;
    const std::string_view ending = std::string_view(heading).substr(name.size());
    if (!ending.empty() && std::string_view(" _./([").find(ending.front()) == std::string_view::npos) continue;
    const std::optional<std::string> unit = unit_in(ending);
    const bool is_least = unit == "min" && ending.find_first_of("([") == std::string_view::npos && name.front() != 't';
    if (unit && !is_least) return unit;  // x_min is no length in minutes
  }
  return std::nullopt;
}

/// Where blanks part the cells, they also part a heading from its unit, as in "x (m) y (m)".
std::vector<std::string> join_units(const Cells& words) {
  std::vector<std::string> headings;
  bool goes_on = false;
  for (const std::string_view word : words) {
    const bool is_unit = word.find_first_of("([/") == 0 || word == "in";
    if (headings.empty() || !(goes_on || is_unit)) {
      headings.emplace_back(word);
    } else {
      headings.back() += text(' ', word);
    }
    const auto count = [&](char letter) { return std::ranges::count(headings.back(), letter); };
    goes_on = word == "/" || word == "in" || count('(') + count('[') > count(')') + count(']');
  }
  return headings;
}

/// A row of headings, without the mark of a comment in front.
std::vector<std::string> headings_in(Cells cells, char separator) {
  cells.front().remove_prefix(std::min(cells.front().find_first_not_of("#%/ "), cells.front().size()));
  if (separator != ' ') return {cells.begin(), cells.end()};
  if (cells.front().empty()) cells.erase(cells.begin());
  return join_units(cells);
}

class TableReader {
 public:
  TableReader(std::string_view contents, const std::string& file, const std::vector<Headings>& wanted,
              std::size_t most_in_order)
      : wanted_(wanted),
        most_in_order_(std::min(most_in_order, wanted.size())),
        separator_(find_separator(contents)),
        rows_(contents, separator_) {
    table_.file = file;
    table_.columns.resize(wanted.size());
    table_.units.resize(wanted.size());
  }

  Table read() {
    for (Cells cells; rows_.next(cells);) {
      if (cells.size() > most_columns) fail(text("a table has at most ", most_columns, " columns"));
      if (table_.lines.empty() ? take_row_above_data(cells) : is_comment(cells)) continue;
      if (table_.lines.empty()) start_data(cells);
      take_row(cells);
    }
    if (table_.lines.empty()) throw InputError({table_.file, 0, ""}, "the table has no row of numbers");
    if (separator_ != ';' && !has_sure_comma_ && first_comma_.line > 0) {
      throw InputError(first_comma_, "the comma in this number may mark decimals or thousands; write a decimal point");
    }
    return std::move(table_);
  }

 private:
  /// A row above the data that was passed over.
  struct Title {
    std::string words;
    std::size_t width;
    int line;
    bool has_number, has_wanted_heading;
  };

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({table_.file, rows_.line(), ""}, message);
  }

  std::string expected_headings() const {
    std::vector<std::string> names;
    for (std::size_t k = 0; k < most_in_order_; ++k) names.push_back(wanted_[k].front());
    return joined(names);
  }

  long count_wanted(const std::vector<std::string>& headings) const {
    return std::ranges::count_if(headings, [&](const std::string& heading) {
      return std::ranges::any_of(wanted_,
                                 [&](const Headings& known) { return match_heading(heading, known).has_value(); });
    });
  }

  /// Returns false for the first row of data.
  bool take_row_above_data(const Cells& cells) {
    const std::vector<std::string> headings = headings_in(cells, separator_);
    const long wanted_count = count_wanted(headings), numbers = count_numbers(cells);
    if (wanted_count >= 2 && (places_.empty() || !is_comment(cells))) return take_headings(headings);
    if (cells.size() == 1 && places_.empty() && take_headings_parted_otherwise(cells.front())) return true;
    if (is_comment(cells)) return true;
    if (!places_.empty()) return numbers == 0 && take_units(cells);
    if (to_number(cells.front()) || 2 * numbers > std::ssize(cells)) return false;
    titles_.push_back({joined(cells), headings.size(), rows_.line(), numbers > 0, wanted_count > 0});
    return true;
  }

  bool take_headings(const std::vector<std::string>& headings) {
    places_.assign(wanted_.size(), std::nullopt);
    for (std::size_t k = 0; k < wanted_.size(); ++k) {
      table_.units[k].clear();
      for (std::size_t place = 0; place < headings.size(); ++place) {
        const std::optional<std::string> unit = match_heading(headings[place], wanted_[k]);
        if (!unit) continue;
        if (std::exchange(places_[k], place)) fail(text("two columns are headed '", wanted_[k].front(), "'"));
        table_.units[k] = *unit;
      }
    }
    headings_ = headings;
    width_ = headings.size();
    return true;
  }

  /// As "# z y x" above numbers with commas between them.
  bool take_headings_parted_otherwise(std::string_view line) {
    for (const char separator : {' ', ',', ';', '\t'}) {
      Cells cells;
      if (!Rows(line, separator).next(cells)) continue;
      const std::vector<std::string> headings = headings_in(cells, separator);
      if (!headings.empty() && count_wanted(headings) == std::ssize(headings)) return take_headings(headings);
    }
    return false;
  }

  /// A row without numbers below the headings holds units or a rule. Anything else is data that is wrong.
  bool take_units(const Cells& cells) {
    std::vector<std::string> units = table_.units;
    for (std::size_t k = 0; k < wanted_.size(); ++k) {
      const std::string_view cell = places_[k] && *places_[k] < cells.size() ? trimmed(cells[*places_[k]], "-=") : "";
      const std::optional<std::string> unit = unit_in(cell);
      if (!unit) return false;
      if (!unit->empty()) units[k] = *unit;
    }
    table_.units = units;
    return true;
  }

  void start_data(const Cells& cells) {
    if (places_.empty()) return take_columns_in_order(cells.size());
    if (separator_ == ' ' && cells.size() != width_) {
      fail(text("the row has ", cells.size(), " cells under the ", width_, " headings ", quote(joined(headings_)),
                ", so the columns cannot be placed; put a heading of several words in quotes"));
    }
    for (std::size_t place = 0; place < std::min(width_, cells.size()); ++place) {
      if (!headings_[place].empty() && to_number(cells[place]) &&
          std::ranges::count(places_, std::optional(place)) == 0)
        table_.other_columns.push_back(headings_[place]);
    }
  }

  void take_columns_in_order(std::size_t count) {
    for (const Title& title : titles_) {
      if (title.width == count && title.has_number) {
        throw InputError({table_.file, title.line, ""}, text("expected a row of numbers, found ", quote(title.words),
                                                             "; if that is a title, begin it with '#'"));
      }
      if (title.width > 1 && (title.width == count || (title.has_wanted_heading && separator_ != ' ')))
        fail(text("expected headings among ", expected_headings(), " above this row, found ", quote(title.words)));
    }
    if (count > most_in_order_)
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
      if (first_comma_.line == 0) first_comma_ = {table_.file, rows_.line(), quote(cell)};
      const std::string_view whole = trimmed(cell.substr(0, comma), "+-");
      has_sure_comma_ =
          has_sure_comma_ || cell.size() - comma != 4 || whole.empty() || whole.size() > 3 || whole == "0";
    }
    if (line_with_point_ > 0 && first_comma_.line > 0) {
      fail(text("line ", line_with_point_, " has a point in a number and line ", first_comma_.line,
                " a comma, so one of them may mark thousands; use one decimal mark"));
    }
  }

  const std::vector<Headings>& wanted_;
  std::size_t most_in_order_;
  char separator_;
  Rows rows_;
  Table table_;
  std::vector<std::optional<std::size_t>> places_;  ///< of the wanted columns
  std::size_t width_ = 0;
  std::vector<std::string> headings_;
  std::vector<Title> titles_;
  int line_with_point_ = 0;
  Place first_comma_;
  bool has_sure_comma_ = false;  ///< one that cannot part thousands
};

}  // namespace

Table read_table(std::string_view bytes, const std::string& file, const std::vector<Headings>& wanted,
                 std::size_t most_in_order) {
  const std::string contents = as_utf8(bytes, file);
  if (contents.find('\0') != std::string::npos)
    throw InputError({file, 0, ""}, "this is no text file; save the table as CSV");
  return TableReader(contents, file, wanted, most_in_order).read();
}

}  // namespace sluice
