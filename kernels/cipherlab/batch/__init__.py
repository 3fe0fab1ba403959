"""Many messages, each under its own key: arrays through `api`, files through `job`."""
