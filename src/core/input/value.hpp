#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/input/document.hpp"

namespace sluice::input {

/// A place in a Document, read as the type that the caller expects. A value of another type is an InputError.
class Value {
 public:
  Value(const Node& node, std::string path) : node_(&node), path_(std::move(path)) {}

  Place place() const { return {*node_->file, node_->line, path_}; }
  const std::string& key() const { return node_->key; }
  bool is_null() const { return node_->kind == Node::Kind::Null; }
  bool is_scalar() const { return word_ || node_->kind == Node::Kind::Scalar; }
  bool is_map() const { return node_->kind == Node::Kind::Map; }
  bool is_list() const { return node_->kind == Node::Kind::List; }

  [[noreturn]] void fail(const std::string& message) const { throw InputError(place(), message); }
  [[noreturn]] void fail_expecting(const std::string& expectation) const;

  double real() const;
  int integer() const;
  bool boolean() const;
  std::string string() const;

  /// Relative to the file that holds it, or with --set to the working folder.
  std::filesystem::path path() const;

  /// Words are compared without regard to letter case.
  bool is(std::string_view word) const;

  /// The position of this value among `names`.
  std::size_t one_of(const std::vector<std::string>& names) const;

  /// The blank-separated items of a string, or the entries of a list.
  std::vector<Value> words() const;

  /// The entries of a list, and the values of a map. An empty value counts as either.
  std::vector<Value> items() const;
  std::vector<Value> members() const;

  /// The entries of a list, or else this value as the only one.
  std::vector<Value> one_or_more() const { return is_list() || is_null() ? items() : std::vector{*this}; }

  /// The key of this value, as a word.
  Value key_as_word() const;

 private:
  std::string_view scalar(const char* expectation) const;

  const Node* node_;
  std::string path_;
  std::optional<std::string_view> word_;  ///< set if this is one word of the node
};

/// A finite real number in C's notation, if `word` is one.
std::optional<double> to_real(std::string_view word);

}  // namespace sluice::input
