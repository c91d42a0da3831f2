async def right_here(job, *arguments):
    """Run a review's job in this process, in place of a worker process."""
    return job(*arguments)
