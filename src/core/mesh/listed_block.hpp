#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "core/mesh/cell_type.hpp"
#include "core/text.hpp"
#include "core/vec3.hpp"

namespace sluice {

/// The directions FIBER1 to FIBER3, and RAD, AXI and CIR, by name.
using Fibres = std::map<std::string, Vec3d>;

/// What the input says of some elements apart from their nodes, such as SOLID and "MAT 1 KINEM linear".
struct ElementKind {
  std::string type;
  const CellType* cell;
  std::map<std::string, std::string> options;
  Place place;                            ///< where it first appears
  const CellType* raised_from = nullptr;  ///< the cell of the file, if that is a linear one in place of `cell`
  Fibres fibres{};

  /// The remedies for locking are those of linear cells.
  bool needs_linear_cell() const { return options.contains("TECH") && !same_word(options.at("TECH"), "none"); }
};

/// As many as a cell has nodes at most, without a call to the heap.
class Numbers {
 public:
  void push_back(int number) { items_[size_++] = number; }
  std::size_t size() const { return size_; }
  const int* begin() const { return items_.data(); }
  const int* end() const { return begin() + size_; }
  int operator[](std::size_t k) const { return items_[k]; }

 private:
  std::array<int, 27> items_;
  std::size_t size_ = 0;
};

struct ListedElement;

/// The elements of one kind, in flat arrays.
struct ListedBlock {
  ElementKind kind;
  std::vector<int> numbers{}, lines{};
  std::vector<int> nodes{};  ///< by their numbers

  int size() const { return static_cast<int>(numbers.size()); }
  std::size_t width() const { return kind.cell->node_count; }
  ListedElement operator[](int position) const;

  void add(int number, std::span<const int> own_nodes, int line) {
    numbers.push_back(number);
    lines.push_back(line);
    nodes.insert(nodes.end(), own_nodes.begin(), own_nodes.end());
  }
};

/// A view of one element of a block.
struct ListedElement {
  const ListedBlock& block;
  int position;
  std::span<const int> nodes;

  int number() const { return block.numbers[position]; }
  const CellType& cell() const { return *block.kind.cell; }

  /// The nodes at these places of its list.
  Numbers pick(const std::vector<int>& places) const {
    Numbers picked;
    for (const int place : places) picked.push_back(nodes[place]);
    return picked;
  }
};

inline ListedElement ListedBlock::operator[](int position) const {
  return {*this, position, std::span(nodes).subspan(position * width(), width())};
}

}  // namespace sluice
