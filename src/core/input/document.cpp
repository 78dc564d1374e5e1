#include "core/input/document.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <span>

#include "core/error.hpp"
#include "core/input/value.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"

namespace sluice::input {
namespace {

const std::string merge_key = "<<";
constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_keys = 10'000, most_files = 1000;
constexpr std::size_t most_aliased_bytes = std::size_t{256} << 20;

std::size_t bytes_of(const Node& node) {
  std::size_t bytes = sizeof(Node) + node.key.size() + node.scalar.size();
  for (const Node& child : node.children) bytes += bytes_of(child);
  return bytes;
}

/// Builds Nodes from yaml-cpp's events. Its own tree takes several times the memory and hides repeated keys.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const std::string* file) : file_(file) {}

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (started_) fail(line_of(mark), "a second YAML document starts here; a file holds only one");
    started_ = true;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { attach(make(Node::Kind::Null, mark), anchor); }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Node::Kind::Scalar, mark);
    node.scalar = value;
    attach(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(line_of(mark), "an alias stands inside the value that it names");
    attach(copy_within_limit(found->second, line_of(mark)), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::List, mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::Map, mark), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;  ///< of a map, while its value is being read
    std::map<std::string, int> lines_of_keys;
  };

  static int line_of(const YAML::Mark& mark) { return mark.line + 1; }

  [[noreturn]] void fail(int line, const std::string& message) const { throw InputError({*file_, line, ""}, message); }

  Node make(Node::Kind kind, const YAML::Mark& mark) const { return {kind, line_of(mark), file_, {}, {}, {}}; }

  Node copy_within_limit(const Node& node, int line) {
    aliased_bytes_ += bytes_of(node);
    if (aliased_bytes_ > most_aliased_bytes) {
      fail(line, text("anchors and aliases expand to more than ", byte_size(most_aliased_bytes)));
    }
    return node;
  }

  void open(Node node, YAML::anchor_t anchor) {
    if (open_.size() == deepest_nesting) fail(node.line, text("nested more than ", deepest_nesting, " levels deep"));
    open_.push_back({std::move(node), anchor, std::nullopt, {}});
  }

  void close() {
    Open finished = std::move(open_.back());
    open_.pop_back();
    if (finished.lines_of_keys.contains(merge_key)) merge(finished);
    attach(std::move(finished.node), finished.anchor);
  }

  /// YAML's merge key: the map's own keys win, and then those of the earlier sources.
  void merge(Open& map) const {
    std::vector<Node>& members = map.node.children;
    const auto place = std::ranges::find(members, merge_key, &Node::key);
    Node value = std::move(*place);
    members.erase(place);
    const int line = value.line;
    for (Node& source : value.kind == Node::Kind::List ? std::span(value.children) : std::span(&value, 1)) {
      if (source.kind != Node::Kind::Map) fail(line, "'<<' needs keys with values, or a list of such");
      for (Node& member : source.children) {
        if (map.lines_of_keys.emplace(lower_case(member.key), line).second) members.push_back(std::move(member));
      }
    }
    if (members.size() > most_keys) fail(line, text("more than ", most_keys, " keys side by side"));
  }

  void attach(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy_within_limit(node, node.line);
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::List) {
      parent.node.children.push_back(std::move(node));
    } else if (parent.key) {
      node.key = std::move(parent.key->scalar);
      node.line = parent.key->line;
      parent.key.reset();
      parent.node.children.push_back(std::move(node));
    } else {
      if (node.kind != Node::Kind::Scalar) fail(node.line, "expected the name of a key");
      if (parent.lines_of_keys.size() == most_keys)
        fail(node.line, text("more than ", most_keys, " keys side by side"));
      node.scalar = std::string(trimmed(node.scalar));
      const auto [earlier, is_new] = parent.lines_of_keys.emplace(lower_case(node.scalar), node.line);
      if (!is_new) fail(node.line, text(quote(node.scalar), " appears twice, first in line ", earlier->second));
      parent.key = std::move(node);
    }
  }

  const std::string* file_;
  bool started_ = false;
  std::size_t aliased_bytes_ = 0;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  Node root_;
};

std::string likely_cause(const std::string& yaml) {
  if (yaml.find("```") != std::string::npos) return "; remove the ``` that Markdown puts around code";
  if (yaml.find("\n\t") != std::string::npos) return "; a line is indented by a tab, where YAML needs blanks";
  return yaml.find(no_break_space) != std::string::npos ? "; the file holds a no-break space, which is no blank" : "";
}

/// Whether a quoted string begins in the line and does not end there.
bool leaves_quote_open(std::string_view line) {
  char open = 0, before = ':';
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char letter = line[k];
    if (open == 0 && letter == '#' && (k == 0 || line[k - 1] == ' ')) break;
    if (open == 0 && (letter == '"' || letter == '\'') && std::string_view(":-,[{").find(before) != std::string::npos) {
      open = letter;
    } else if ((open == '"' && letter == '\\') || (open == '\'' && line.substr(k).starts_with("''"))) {
      ++k;
    } else if (letter == open) {
      open = 0;
    }
    if (letter != ' ') before = letter;
  }
  return open != 0;
}

/// The last such line up to the given one, or 0. The parser stumbles only far behind it.
int line_with_open_quote(const std::string& yaml, int last_line) {
  std::istringstream lines(yaml);
  int number = 0, found = 0;
  for (std::string line; ++number <= last_line && std::getline(lines, line);)
    found = leaves_quote_open(line) ? number : found;
  return found;
}

Node parse(const std::string& yaml, const std::string* file) {
  // yaml-cpp lets a quoted string end with the file if only blanks follow the last line end.
  std::istringstream stream(yaml + "\n#");
  TreeBuilder builder(file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const int line = std::min(error.mark.line, static_cast<int>(std::ranges::count(yaml, '\n'))) + 1;
    const int quote_line = line_with_open_quote(yaml, line);
    if (quote_line > 0 && error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
      throw InputError({*file, quote_line, ""}, "not valid YAML: the quote that opens here is never closed");
    const std::string cause =
        quote_line > 0 ? text("; line ", quote_line, " opens a quote and does not close it") : likely_cause(yaml);
    throw InputError({*file, line, ""}, "not valid YAML: " + error.msg + cause);
  }
  return builder.take_root();
}

void forget_lines_of(Node& node) {
  node.line = 0;
  for (Node& child : node.children) forget_lines_of(child);
}

auto find_key(Node& map, const std::string& name) {
  return std::ranges::find_if(map.children, [&](const Node& child) { return same_word(child.key, name); });
}

Node& child_for_assignment(Node& parent, const std::string& name, const std::string* file) {
  if (parent.kind == Node::Kind::List) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
    if (error != std::errc{} || end != name.data() + name.size() || index >= parent.children.size()) {
      throw InputError({*file, 0, ""}, text("'", parent.key, "' is a list of ", parent.children.size(),
                                            " entries; expected a position counted from 0, found '", name, "'"));
    }
    return parent.children[index];
  }
  if (parent.kind == Node::Kind::Scalar) {
    throw InputError({*file, 0, ""}, text("'", parent.key, "' holds a value and has no key '", name, "'"));
  }
  parent.kind = Node::Kind::Map;
  const auto found = find_key(parent, name);
  if (found != parent.children.end()) return *found;
  parent.children.push_back({Node::Kind::Null, 0, file, name, {}, {}});
  return parent.children.back();
}

}  // namespace

Document Document::from_file(const std::filesystem::path& path) { return from_text(read_file(path, {}), path); }

Document Document::from_text(const std::string& yaml, const std::string& name) {
  Document document;
  document.visited_.insert(std::filesystem::weakly_canonical(name));
  document.add_sections(yaml, name);
  document.root_.kind = Node::Kind::Map;
  document.root_.file = &document.file_names_.front();
  return document;
}

void Document::add_sections(const std::string& yaml, const std::string& name) {
  Node tree = parse(as_utf8(yaml, name), &file_names_.emplace_back(name));
  if (tree.kind != Node::Kind::Map) {
    throw InputError({name, tree.line, ""}, "expected sections such as 'PROBLEM TYPE:' at the top level");
  }
  for (Node& section : tree.children) {
    if (section.key == "$schema") continue;  // for editors
    if (same_word(section.key, "INCLUDES")) {
      include(section);
      continue;
    }
    const auto earlier = find_key(root_, section.key);
    if (earlier != root_.children.end()) {
      Value(section, section.key)
          .fail(text("the section appears twice, first in ", *earlier->file, ':', earlier->line));
    }
    if (root_.children.size() == most_keys)
      Value(section, section.key).fail(text("more than ", most_keys, " sections"));
    root_.children.push_back(std::move(section));
  }
}

void Document::include(const Node& paths) {
  for (const Value& entry : Value(paths, paths.key).one_or_more()) {
    if (visited_.size() == most_files) entry.fail(text("an input consists of at most ", most_files, " files"));
    const std::filesystem::path path = entry.path();
    const std::string yaml = read_file(path, entry.place());
    if (!visited_.insert(std::filesystem::weakly_canonical(path)).second) {
      entry.fail(text("'", path.string(), "' is reached twice; a file may be included only once"));
    }
    add_sections(yaml, path);
  }
}

void Document::forget_lines() {
  for (Node& section : root_.children) {
    if (section.file == root_.file) forget_lines_of(section);
  }
}

void Document::set(const std::string& assignment) {
  const std::string* file = &file_names_.emplace_back("--set '" + assignment + "'");
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0) throw InputError({*file, 0, ""}, "expected 'SECTION:KEY=VALUE'");

  Node* target = &root_;
  std::istringstream path(assignment.substr(0, equals));
  for (std::string name; std::getline(path, name, ':');) target = &child_for_assignment(*target, name, file);

  Node value = parse(assignment.substr(equals + 1), file);
  forget_lines_of(value);
  value.file = file;
  value.key = target->key;
  *target = std::move(value);
}

}  // namespace sluice::input
