#include "ui/jobs.hpp"

#include "base/language.hpp"

namespace elbowroom::ui {

Jobs::~Jobs() { cancel(); }

void Jobs::add(std::string label, Prepare prepare) {
  waiting_.emplace_back(std::move(label), std::move(prepare));
}

void Jobs::cancel() {
  waiting_.clear();
  progress_->cancelled = true;
}

void Jobs::update() {
  if (running_.valid()) {
    const bool is_ready = running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (landing_ == Landing::NotYet || (landing_ == Landing::WhenReady && !is_ready)) return;
    worker_.wait();
    try {
      const Finish finish = running_.get();
      if (!progress_->cancelled) finish();
    } catch (const std::exception& error) {
      report_(tr("{} failed: {}", label_, error.what()));
    }
  }
  if (waiting_.empty()) return;
  const auto [label, prepare] = std::move(waiting_.front());
  waiting_.pop_front();
  label_ = label;
  progress_ = std::make_unique<Progress>();
  std::packaged_task<Finish(Progress&)> task(prepare());
  running_ = task.get_future();
  // The result is ready before the window wakes to look for it.
  worker_ = std::async(std::launch::async,
                       [task = std::move(task), &progress = *progress_, wake = wake_]() mutable {
                         task(progress);
                         wake();
                       });
}

}  // namespace elbowroom::ui
