#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace sluice::input {

/// A node of a YAML tree that remembers where it stood.
struct Node {
  enum class Kind : std::uint8_t { Null, Scalar, List, Map };

  Kind kind = Kind::Null;
  int line = 0;  ///< of its key, if it has one
  const std::string* file = nullptr;
  std::string key;
  std::string scalar;
  std::vector<Node> children;
};

/// An input file joined with the files that it includes: a map from section names to sections.
class Document {
 public:
  static Document from_file(const std::filesystem::path& path);

  /// `name` stands for the file in messages, and INCLUDES are relative to it.
  static Document from_text(const std::string& yaml, const std::string& name = "input");

  /// For text that a program has written, whose lines would tell a user nothing. Its paths are then relative to the
  /// working folder.
  void forget_lines();

  /// Applies an assignment "SECTION:KEY=VALUE". Further parts of the path name nested keys, or count list entries from
  /// 0.
  void set(const std::string& assignment);

  const Node& root() const { return root_; }

  Document(Document&&) = default;  // NOLINT(performance-noexcept-move-constructor): a deque may allocate
  Document(const Document&) = delete;

 private:
  Document() = default;
  void add_sections(const std::string& yaml, const std::string& name);
  void include(const Node& paths);

  std::deque<std::string> file_names_;  ///< nodes point here
  std::set<std::filesystem::path> visited_;
  Node root_;
};

}  // namespace sluice::input
