import { useInfiniteQuery } from "@tanstack/react-query";

interface Page<T> {
  next?: string | null;
  results: T[];
}

/** A list that grows a page at a time. */
export function usePages<T>(queryKey: unknown[], fetchPage: (page: number) => Promise<Page<T>>) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    initialPageParam: 1,
    getNextPageParam: (last, pages) => (last.next ? pages.length + 1 : null),
  });
  return {
    rows: query.data?.pages.flatMap((page) => page.results),
    error: query.error,
    more: query.hasNextPage ? () => void query.fetchNextPage({ cancelRefetch: false }) : null,
  };
}
