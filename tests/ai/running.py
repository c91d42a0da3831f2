async def right_here(job, *arguments):
    """A review's `Run` with no worker."""
    return job(*arguments)
