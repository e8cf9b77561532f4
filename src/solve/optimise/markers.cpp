#include "solve/optimise/markers.hpp"

#include <cassert>

namespace elbowroom::optimise {

MarkerSet::MarkerSet(const KinematicTree& tree, std::vector<Marker> markers)
    : markers_(std::move(markers)) {
  for (const Marker& marker : markers_) {
    if (marker.kind == Marker::Kind::Unknown) {
      columns_.push_back({.unknown = marker.link});
    } else {
      for (int link = marker.link; link != marker.reference; link = tree.parents[link]) {
        assert(link != world);
        for (int dof = tree.first_dofs[link]; dof < tree.first_dofs[link + 1]; ++dof)
          columns_.push_back({tree.dofs[dof].unknown, dof, link});
      }
    }
    first_columns_.push_back(count_of(columns_));
  }
}

void MarkerSet::evaluate(const PosedTree& posed, const Vector& x, std::vector<vec3>& values,
                         std::vector<vec3>* jacobian) const {
  values.resize(markers_.size());
  if (jacobian) jacobian->resize(columns_.size());
  for (int index = 0; index < size(); ++index) {
    const Marker& marker = markers_[index];
    if (marker.kind == Marker::Kind::Unknown) {
      values[index] = marker.local * x[marker.link];
      if (jacobian) (*jacobian)[first_columns_[index]] = marker.local;
      continue;
    }
    const bool is_point = marker.kind == Marker::Kind::Point;
    const Rigid& frame = posed.frame(marker.link);
    const Rigid& reference = posed.frame(marker.reference);
    const quat to_reference = conjugate(reference.rotation);
    const vec3 turned = frame.rotation * marker.local;
    values[index] =
        to_reference * (is_point ? frame.position - reference.position + turned : turned);
    for (int i = first_columns_[index]; jacobian && i < first_columns_[index + 1]; ++i) {
      const Column& column = columns_[i];
      const vec3 axis = posed.axis(column.dof);
      const vec3 lever =
          is_point ? frame.position - posed.frame(column.link).position + turned : turned;
      const vec3 slide = is_point ? axis : vec3(0);
      (*jacobian)[i] = to_reference *
                       (posed.tree().dofs[column.dof].is_translation ? slide : cross(axis, lever));
    }
  }
}

}  // namespace elbowroom::optimise
