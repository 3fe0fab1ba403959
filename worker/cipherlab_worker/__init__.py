"""The Celery worker: claims a job, runs it in a child process, and reports to the API."""
